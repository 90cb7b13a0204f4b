import type { LogEntry, PlacedThread, ReportOptions } from '@ship-gate/review';
import { colour, printable } from '../terminal/text.ts';
import { wrap } from '../terminal/wrap.ts';
import { type Folders, labelled, renderFindings } from './findings.ts';
import { NO, WARNING, YES } from './marks.ts';
import { describeTotal, type Note, tell } from './story.ts';

const MARKS = {
  approved: YES,
  refused: NO,
  overridden: WARNING,
  unsigned: colour.dim('·'),
};

const NOTHING = {
  branch: 'No reviews on this branch yet. --all lists those of every branch.',
  plans: 'No plan has been reviewed yet.',
  all: 'No reviews yet.',
};

export function renderLog(
  entries: readonly LogEntry[],
  folders: Folders,
  scope: Required<ReportOptions>['scope'],
): string[] {
  if (entries.length === 0) return [NOTHING[scope]];
  const note = ([label, text]: Note): string[] => labelled(label, text, 2);
  const rounds = entries
    .map(tell)
    .flatMap(({ outcome, heading, facts, before, findings, after }) => {
      const lines = [
        ...wrap(`${MARKS[outcome]} `, colour.bold(printable(heading)), 2),
        ...(facts ? wrap('  ', colour.dim(printable(facts))) : []),
        ...before.flatMap(note),
        ...renderFindings(findings, folders),
        ...after.flatMap(note),
      ];
      return lines.at(-1) === '' ? lines : [...lines, ''];
    });
  return [...rounds, describeTotal(entries)];
}

export function renderOpen(findings: readonly PlacedThread[], folders: Folders): string[] {
  return findings.length > 0
    ? renderFindings(findings, folders).slice(1, -1)
    : ['No open findings.'];
}

import type { ListedRun } from '@ship-gate/loop';
import { colour, printable } from '../terminal/text.ts';
import { count, subjectOf, when } from './run-words.ts';

const SUBJECT_LENGTH = 60;

/** One line for each run. */
export function renderRuns(runs: readonly ListedRun[]): string[] {
  if (runs.length === 0) return ['No run has been started in this working tree.'];
  const width = String(runs.at(-1)?.number).length;
  const lines = runs.map((run) => {
    const lead = `${String(run.number).padStart(width)}  ${run.state.padEnd('unreadable'.length)}`;
    if (run.state === 'unreadable')
      return `${lead}  ${printable(run.problem.split('\n')[0] ?? '')}`;
    const subject = subjectOf(run.settings);
    const short =
      subject.length > SUBJECT_LENGTH ? `${subject.slice(0, SUBJECT_LENGTH)}…` : subject;
    const rounds = count(run.used.rounds, 'round').padEnd('99 rounds'.length);
    return `${lead}  ${when(run.startedAt)}  ${rounds}  ${printable(short)}`;
  });
  return [...lines, colour.dim('To read one: ship-gate supervise status NUMBER')];
}

import type { Finding } from '@ship-gate/gate/records';
import { evidence } from '@ship-gate/review';
import type { Check } from '../ledger/entry.ts';
import type { Run } from '../run.ts';

const MAX_TEXT = 20_000;
const MAX_LINES = 200;

/** A prompt from its sections, less the missing ones. */
export function compose(...sections: (string | false | undefined)[]): string {
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

/** The end of a long answer, where an agent sums up. */
export function clip(text: string): string {
  return text.length > MAX_TEXT ? `…${text.slice(-MAX_TEXT)}` : text;
}

/** A heading over one line of JSON for each item. Nothing, if there is none. */
export function list(heading: string, label: string, items: readonly unknown[]): string | false {
  const lines = items.map((item) => JSON.stringify(item));
  return lines.length > 0 && `${heading}\n${evidence(label, lines.join('\n'))}`;
}

/** `list` for paths, of which there can be any number. */
export function listPaths(heading: string, paths: readonly string[]): string | false {
  const more = paths.length - MAX_LINES;
  return list(
    more > 0 ? `${heading} These are the first ${MAX_LINES} of ${paths.length}.` : heading,
    'files',
    paths.slice(0, MAX_LINES),
  );
}

export function listFindings(heading: string, findings: readonly Finding[]): string | false {
  const shown = findings.map(({ id, severity, path, line, evidence, fix }) => ({
    id,
    severity,
    path,
    line,
    evidence,
    fix,
  }));
  return list(heading, 'findings', shown);
}

export function goalSection({ settings }: Run): string {
  const criteria = settings.criteria.map(
    ({ id, description, check }) => `- ${id}: ${description}${check ? `\n  Check: ${check}` : ''}`,
  );
  return `The goal, as the user set it:\n${settings.goal}\n\nIt is reached when all of these criteria hold:\n${criteria.join('\n')}`;
}

export function checkSection({ criterion, command, exitCode, timedOut, output }: Check): string {
  const how = timedOut
    ? 'ran out of time'
    : exitCode === 0
      ? 'passed'
      : `failed (exit ${exitCode ?? 'by a signal'})`;
  const what = criterion === undefined ? 'The proof' : `The check of ${criterion}`;
  return `${what} ${how}: ${command}\n${evidence('output', output.trimEnd())}`;
}

export function notesSection({ notes }: Run): string | false {
  return (
    notes.length > 0 && `The user has since said:\n${notes.map(({ text }) => text).join('\n')}`
  );
}

/** What became of the calculations that the worker's last turn asked for. */
export function calculatedSections({ calculations, round }: Run): string[] {
  return calculations
    .filter((calculation) => calculation.round === round)
    .map(({ id, command, result }) => {
      if (!result) return `The calculation ${id} is still running: ${command}`;
      const how = result.exitCode === undefined ? 'was killed' : `exited with ${result.exitCode}`;
      return `The calculation ${id} ${how}: ${command}\n${evidence('output', result.output.trimEnd())}`;
    });
}

export function movedSection({ proof }: Run): string | false {
  return listPaths(
    'These files change each time the checks run, so the checks prove nothing yet. What a check writes must be ignored by git, and must not be a watched result.',
    proof?.moved ?? [],
  );
}

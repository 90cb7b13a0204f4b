import type { Event, LedgerEntry } from '@ship-gate/loop';
import { printable } from '../terminal/text.ts';
import { calculationOf, cutOffOf, milestoneOf, oneLine, reviewOf, when } from './run-words.ts';

/** One line for each thing that a tick did. Waiting is not worth a mail from cron. */
export function renderEvents(events: readonly Event[]): string[] {
  return events
    .filter((event) => event.type !== 'pause' || event.why !== 'busy')
    .flatMap((event) => describe(event) ?? [])
    .map(printable);
}

/** An entry's lines in the run's log. */
export function renderEntry(entry: LedgerEntry): string[] {
  return [describe(entry) ?? []].flat().map((line) => `${when(entry.at)}  ${printable(line)}`);
}

function describe(event: Event): string | string[] | undefined {
  switch (event.type) {
    case 'prompt':
      return `Round ${event.round}: prompted the worker.`;
    case 'reply':
      return [
        'The worker finished its turn.',
        ...(event.denials ?? []).map((denial) => `The worker was denied: ${oneLine(denial)}`),
      ];
    case 'cut-off':
      return cutOffOf(event.cause);
    case 'undelivered':
      return cutOffOf(event.type);
    case 'calculation':
      return calculationOf(event.id, undefined);
    case 'calculated':
      return calculationOf(event.id, event);
    case 'proof': {
      const passed = event.checks.filter(({ exitCode }) => exitCode === 0);
      const moved = event.moved.length > 0 ? ', but files changed while they ran' : '';
      return `Checks: ${passed.length} of ${event.checks.length} passed${moved}.`;
    }
    case 'assessment':
      return `Supervisor: ${oneLine(event.summary)}`;
    case 'inspection':
      return reviewOf(event);
    case 'unusable':
      return oneLine(event.why);
    case 'drift':
      return 'Files changed, so the checks and the review must be done again.';
    case 'pause':
      return event.why === 'quota'
        ? 'A quota is spent, so the run pauses.'
        : 'The work is busy, so the run waits.';
    case 'note':
      return `Note: ${oneLine(event.text)}`;
    case 'resume':
      return 'The run was resumed.';
    case 'end':
    case 'extension':
      return milestoneOf(event);
    default:
      return undefined;
  }
}

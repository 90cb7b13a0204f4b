import type { Event } from '@ship-gate/loop';
import { printable } from '../terminal/text.ts';

/** One line for each thing that a tick did. Waiting is not worth a mail from cron. */
export function renderEvents(events: readonly Event[]): string[] {
  return events.flatMap((event) => describe(event) ?? []).map(printable);
}

function describe(event: Event): string | undefined {
  switch (event.type) {
    case 'prompt':
      return `Round ${event.round}: prompted the worker.`;
    case 'reply':
      return 'The worker finished its turn.';
    case 'cut-off':
      return `The worker's turn was cut off (${event.cause}).`;
    case 'undelivered':
      return 'The prompt did not reach the worker, and costs no round.';
    case 'proof': {
      const passed = event.checks.filter(({ exitCode }) => exitCode === 0);
      const moved = event.moved.length > 0 ? ', but files changed while they ran' : '';
      return `Checks: ${passed.length} of ${event.checks.length} passed${moved}.`;
    }
    case 'assessment':
      return `Supervisor: ${event.summary.replace(/\s+/g, ' ')}`;
    case 'inspection':
      return `Review ${event.name}: ${event.approved ? 'approved' : 'changes needed'}.`;
    case 'unusable':
      return event.why.replace(/\s+/g, ' ');
    case 'drift':
      return 'Files changed, so the checks and the review must be done again.';
    case 'pause':
      return event.why === 'quota' ? 'A quota is spent, so the run pauses.' : undefined;
    default:
      return undefined;
  }
}

import { appendFileSync } from 'node:fs';
import { fileError } from '@ship-gate/gate/files';
import type { RunOptions } from '@ship-gate/loop';
import type { Context } from '../context.ts';
import { renderEntry } from '../render/events.ts';

/** Options that write each step to the run's log as it happens, and `aloud` to the output too. */
export function logged(context: Context, manner?: 'aloud'): RunOptions {
  return {
    ...context,
    onEntry(entry, log) {
      for (const line of renderEntry(entry)) {
        if (manner) context.tell(line);
        try {
          appendFileSync(log, `${line}\n`, { mode: 0o600 });
        } catch (cause) {
          // The ledger has the step, so a log that cannot be written must not end the turn.
          const { message } = fileError('unwritable', `Cannot write ${log}`, cause);
          context.onProgress({ message, isNotice: true });
        }
      }
    },
  };
}

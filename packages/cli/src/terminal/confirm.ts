import { once } from 'node:events';
import { createInterface } from 'node:readline/promises';
import type { Confirmation } from '@ship-gate/review';
import type { Context } from '../context.ts';
import { printable } from './text.ts';

/** Asks at the terminal. With no terminal there is no person, and piped input is not read. */
export function confirmAtTerminal({
  signal,
  clearProgress,
}: Context): (confirmation: Pick<Confirmation, 'question'>) => Promise<boolean> {
  return async ({ question }) => {
    if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
    clearProgress();
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    try {
      const typed = await Promise.race([
        terminal.question(`${printable(question)}\nType yes to go on: `, { signal }),
        once(terminal, 'close').then(() => ''),
      ]).catch(() => '');
      return typed.trim().toLowerCase() === 'yes';
    } finally {
      terminal.close();
    }
  };
}

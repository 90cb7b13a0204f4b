// Runs a program as if the user had typed it: with our terminal, our signals and no deadline.
import { closeSync, openSync } from 'node:fs';
import { constants } from 'node:os';
import { type Options, ShipGateError, throwIfAborted } from '@ship-gate/core';
import { HAS_PROCESS_GROUPS, startWatchdog } from '../agents/process-tree.ts';
import { familyOf, isKey } from './family.ts';

const SIGNALS = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'] as const;

export interface ForegroundOptions extends Pick<Options, 'signal'> {
  /** Pass this process's signals on to the command. Without it, `signal` sends SIGTERM. */
  forwardSignals?: boolean;
  /** Where the command's standard output goes. Default: ours. */
  stdout?: 'stdout' | 'stderr';
}

/** Gives the exit code. A string is the config's `setup`: a shell reads it, and it gets no input. */
type RunInForeground = (
  command: readonly string[] | string,
  where: { cwd: string; env: NodeJS.ProcessEnv },
) => Promise<number>;

/** Lets `work` run programs in turn. After a signal none starts, and `work` gets to clean up. */
export async function withForeground<Value>(
  { signal, forwardSignals, stdout }: ForegroundOptions,
  work: (run: RunInForeground) => Promise<Value>,
): Promise<Value> {
  // A process outside the terminal's group could not ask for a password.
  const hasOwnGroup = HAS_PROCESS_GROUPS && !hasTerminal();
  const signalled = new AbortController();
  let send: ((name: NodeJS.Signals) => void) | undefined;

  function forward(name: NodeJS.Signals): void {
    signalled.abort();
    // The terminal has sent its keys to the command too. Terraform takes a second Ctrl-C as "stop at once".
    if (hasOwnGroup || !isKey(name)) send?.(name);
  }
  const terminate = (): void => forward('SIGTERM');

  const run: RunInForeground = async (command, where) => {
    const { execa } = await import('execa');
    const shell = typeof command === 'string';
    const [program = '', ...args] = shell ? [command] : command;
    const watchdog = hasOwnGroup ? await startWatchdog() : undefined;
    try {
      throwIfAborted(signal);
      throwIfAborted(signalled.signal);
      const child = execa(program, args, {
        ...where,
        shell,
        extendEnv: false,
        stdio: [shell ? 'ignore' : 0, shell || stdout === 'stderr' ? 2 : 1, 2],
        detached: hasOwnGroup,
        cleanup: false,
        forceKillAfterDelay: false,
        reject: false,
      });
      const { pid } = child;
      const family = pid === undefined ? undefined : familyOf(pid, hasOwnGroup);
      if (pid !== undefined) watchdog?.guard(pid);
      send = family?.send;
      const ending = await child;
      await family?.ended();
      if (ending.signal) return 128 + constants.signals[ending.signal];
      if (ending.exitCode !== undefined) return ending.exitCode;
      const why = ending.code === 'ENOENT' ? 'it is not on PATH or in the copy' : ending.code;
      throw new ShipGateError('exec-failed', `Cannot start ${program}: ${why}.`);
    } finally {
      send = undefined;
      watchdog?.release();
    }
  };

  if (forwardSignals) for (const name of SIGNALS) process.on(name, forward);
  else signal?.addEventListener('abort', terminate);
  try {
    return await work(run);
  } finally {
    for (const name of SIGNALS) process.off(name, forward);
    signal?.removeEventListener('abort', terminate);
  }
}

function hasTerminal(): boolean {
  try {
    closeSync(openSync('/dev/tty', 'r'));
    return true;
  } catch {
    return false;
  }
}

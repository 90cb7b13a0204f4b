import { closeSync, fstatSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { childEnvironment, throwIfAborted } from '@ship-gate/core';
import type { ExecaMethod, Options as ExecaOptions } from 'execa';
import { withFile } from 'tmp-promise';
import { readTail } from './output.ts';
import { endTree, HAS_PROCESS_GROUPS, startWatchdog } from './process-tree.ts';

const POLL_MS = 200;
const MAX_OUTPUT_MIB = 256;
export const MAX_OUTPUT_BYTES = MAX_OUTPUT_MIB * 2 ** 20;
const SHELL_TAIL_BYTES = 16_000;

export interface Launch {
  /** A program and its arguments, or a line that the user wrote for a shell. */
  command: readonly string[] | string;
  /** The name that the program is called by, where `command` has its whole path. */
  argv0?: string;
  cwd: string;
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
  /**
   * Files, not pipes: a crash of ours cannot cut a prompt short, and what the program leaves
   * running in the background neither holds us up nor dies of a closed pipe.
   */
  files: { stdin?: string; stdout: string; stderr: string };
  timeoutMs: number;
  signal?: AbortSignal;
  onStart?: (pid: number) => void;
  /** Called a few times a second while the program runs. If it throws, the tree is ended. */
  onPoll?: () => void;
}

export type Ending =
  | { kind: 'exited'; exitCode: number }
  | { kind: 'timed-out' }
  | { kind: 'not-started' | 'killed'; reason: string };

/** Runs a program to its end. The deadline, an abort and our own death each end its whole tree. */
export async function runProcess(launch: Launch): Promise<Ending> {
  // Loaded late: an idle tick starts no program.
  const { execa } = await import('execa');
  throwIfAborted(launch.signal);
  const stdin = openSync(launch.files.stdin ?? devNull, 'r');
  const outputs = openOutputs(launch.files);
  const watchdog = await startWatchdog();
  try {
    const { pid, ended } = start(execa, launch, [stdin, ...outputs]);
    if (pid === undefined) return await ended;
    watchdog?.guard(pid);
    let hasEnded = false;
    const finished = ended.finally(() => {
      hasEnded = true;
    });
    try {
      launch.onStart?.(pid);
      return await watch(launch, finished, outputs);
    } finally {
      if (!hasEnded) await Promise.all([endTree(pid), finished]);
    }
  } finally {
    watchdog?.release();
    for (const descriptor of new Set([stdin, ...outputs])) closeSync(descriptor);
  }
}

export interface ShellResult {
  /** Undefined where the command did not exit by itself. */
  exitCode: number | undefined;
  timedOut: boolean;
  /** The end of what it printed, stdout and stderr together. */
  output: string;
}

/** Runs a command line that the user configured, such as the proof. */
export function runShell(
  command: string,
  options: Pick<Launch, 'cwd' | 'timeoutMs' | 'signal' | 'onStart'> & { env?: NodeJS.ProcessEnv },
): Promise<ShellResult> {
  return withFile(
    async ({ path }) => {
      const files = { stdout: path, stderr: path };
      const env = { ...childEnvironment(), ...options.env };
      const ending = await runProcess({ ...options, command, env, files });
      return {
        exitCode: ending.kind === 'exited' ? ending.exitCode : undefined,
        timedOut: ending.kind === 'timed-out',
        output: readTail(path, SHELL_TAIL_BYTES) + ('reason' in ending ? `\n${ending.reason}` : ''),
      };
    },
    { prefix: 'ship-gate', discardDescriptor: true },
  );
}

// On Windows, a handle that can only append looks read-only to the programs of Git Bash. Both
// streams share one handle for one file, or each would write over the other.
function openOutputs({ stdout, stderr }: Launch['files']): number[] {
  const flags = process.platform === 'win32' ? 'w' : 'a';
  const first = openSync(stdout, flags);
  return [first, stderr === stdout ? first : openSync(stderr, flags)];
}

function start(execa: ExecaMethod, { command, argv0, cwd, env }: Launch, descriptors: number[]) {
  const shell = typeof command === 'string';
  const [program = '', ...args] = shell ? [command] : command;
  const child = execa(program, args, {
    argv0,
    cwd,
    env,
    shell,
    extendEnv: false,
    // execa takes any open descriptor, though its types list only the first ten.
    stdio: descriptors as unknown as ExecaOptions['stdio'],
    detached: HAS_PROCESS_GROUPS,
    reject: false,
  });
  const ended = child.then(({ exitCode, signal, originalMessage }): Ending => {
    if (exitCode !== undefined) return { kind: 'exited', exitCode };
    if (signal) return { kind: 'killed', reason: `It was ended by ${signal}.` };
    return { kind: 'not-started', reason: originalMessage ?? '' };
  });
  return { pid: child.pid, ended };
}

async function watch(launch: Launch, ended: Promise<Ending>, outputs: number[]): Promise<Ending> {
  const deadline = performance.now() + launch.timeoutMs;
  while (true) {
    const ending = await Promise.race([ended, sleep(POLL_MS, undefined, { ref: false })]);
    throwIfAborted(launch.signal);
    if (outputs.some((output) => fstatSync(output).size > MAX_OUTPUT_BYTES)) {
      return { kind: 'killed', reason: `It printed more than ${MAX_OUTPUT_MIB} MiB.` };
    }
    launch.onPoll?.();
    if (ending) return ending;
    if (performance.now() >= deadline) return { kind: 'timed-out' };
  }
}

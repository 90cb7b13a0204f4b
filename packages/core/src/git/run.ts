import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { Readable } from 'node:stream';
import { ShipGateError } from '../error.ts';
import { describeCause, isForbidden, isMissing, needsGit, throwIfAborted } from '../failure.ts';
import { gitEnvironment } from './environment.ts';
import { gitProgram } from './program.ts';

const SETTINGS = [
  // To git before 2.36, `core.fsmonitor=false` names a program. Empty means off in all versions.
  ...['-c', 'core.fsmonitor='],
  // Without this, Git for Windows cannot open a path of more than 260 characters.
  ...(process.platform === 'win32' ? ['-c', 'core.longpaths=true'] : []),
];

/** The folder to run git in. A `Repository` is one. */
export interface Where {
  root: string;
  signal?: AbortSignal;
}

export interface GitOptions {
  /** Git's standard input. */
  input?: Buffer | string | Readable;
  /** Takes git's output as it comes, which is then not returned. */
  onOutput?: (chunk: Buffer) => void;
  /** Variables to add or, with undefined, to drop. */
  env?: NodeJS.ProcessEnv;
  /** Exit codes besides 0 that are no failure. */
  okExitCodes?: number[];
}

export interface GitResult {
  exitCode: number;
  stdout: Buffer;
  stderr: string;
}

/**
 * Runs git and returns its output. Location variables are dropped, and replace refs, optional
 * locks, the file system monitor and the network are off.
 *
 * @throws `git-failed` with git's own words, `git-missing`, or `aborted`.
 */
export async function git(
  where: Where,
  args: readonly string[],
  options?: GitOptions,
): Promise<Buffer> {
  return (await runGit(where, args, options)).stdout;
}

/** `git`, for callers that read its exit code or its warnings. */
export async function runGit(
  where: Where,
  args: readonly string[],
  options: GitOptions = {},
): Promise<GitResult> {
  throwIfAborted(where.signal);
  const program = gitProgram();
  if (!program) throw needsGit('This command');
  const result = await start(program, where, args, options).catch((cause: unknown) => {
    // A search of PATH ends in "forbidden" if any folder on it is. So does a forbidden `root`.
    const isAbsent = isMissing(cause) || isForbidden(cause);
    if (isAbsent && existsSync(`${where.root}/.`)) throw needsGit('This command');
    const message = `Cannot start git: ${describeCause(cause)}.`;
    throw new ShipGateError('git-failed', message, { cause });
  });
  throwIfAborted(where.signal);
  if (result.exitCode === 0 || options.okExitCodes?.includes(result.exitCode)) return result;
  throw gitFailed(args, result);
}

export function gitFailed(args: readonly string[], { exitCode, stderr }: GitResult): ShipGateError {
  const command = args.find((arg, at) => !arg.startsWith('-') && args[at - 1] !== '-c') ?? args[0];
  const said = stderr.trim() || (exitCode < 0 ? 'it was killed' : `exit code ${exitCode}`);
  return new ShipGateError('git-failed', `git ${command} failed: ${said}`);
}

async function start(
  program: string,
  { root, signal }: Where,
  args: readonly string[],
  { input, onOutput, env }: GitOptions,
): Promise<GitResult> {
  const child = spawn(program, [...SETTINGS, ...args], {
    cwd: root,
    env: gitEnvironment(env),
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    windowsHide: true,
  });
  // If git leaves without reading its input, its exit code says why.
  const stdin = child.stdin?.on('error', () => {});
  if (stdin && input instanceof Readable) input.pipe(stdin);
  else stdin?.end(input);
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  child.stdout?.on('data', onOutput ?? ((chunk: Buffer) => stdout.push(chunk)));
  child.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk));
  const stop = () => {
    child.kill();
    // A filter that git started may outlive it and hold the pipes open.
    for (const stream of child.stdio) stream?.destroy();
  };
  signal?.addEventListener('abort', stop);
  try {
    await once(child, 'close');
  } finally {
    signal?.removeEventListener('abort', stop);
  }
  return {
    exitCode: child.exitCode ?? -1,
    stdout: Buffer.concat(stdout),
    stderr: Buffer.concat(stderr).toString(),
  };
}

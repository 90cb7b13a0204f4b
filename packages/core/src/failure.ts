import { getSystemErrorMap } from 'node:util';
import { ShipGateError } from './error.ts';
import { displayPath } from './path.ts';

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new ShipGateError('aborted', 'Interrupted.', { cause: signal.reason });
}

export function notARepository(folder: string): ShipGateError {
  return new ShipGateError(
    'not-a-repository',
    `${displayPath(folder)} is not in a git repository.`,
  );
}

export function unreadable(path: string, cause: unknown): ShipGateError {
  const message = `Cannot read ${displayPath(path)}: ${describeCause(cause)}.`;
  return new ShipGateError('unreadable-path', message, { cause });
}

export function tooLarge(id: string, maxBytes: number): ShipGateError {
  return new ShipGateError('too-large', `The blob ${id} is larger than ${maxBytes} bytes.`);
}

/** `what` is a sentence's subject, such as "A split index". */
export function needsGit(what: string, cause?: unknown): ShipGateError {
  const detail = cause ? ` (${describeCause(cause)})` : '';
  const message = `${what} needs git, and there is none on PATH${detail}. Install git.`;
  return new ShipGateError('git-missing', message, { cause });
}

/** A system error in words, without the call and the absolute path that Node adds. */
export function describeCause(cause: unknown): string {
  if (!(cause instanceof Error)) return String(cause);
  const { errno = 0 } = cause as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? cause.message;
}

/** Whether a system error says that nothing is at the path. */
export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOENT' || code === 'ENOTDIR';
}

export function isForbidden(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'EACCES';
}

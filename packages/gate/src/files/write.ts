import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Repository } from '@ship-gate/core';
import { fileError } from './text.ts';

const RETRIES = 20;

/** A path in our own part of the git folder, which all worktrees share. */
export function privateFolder({ commonDir }: Repository, ...path: string[]): string {
  return join(commonDir, 'ship-gate', ...path);
}

/** Writes a file whole or not at all, and makes its folder. */
export async function writeAtomically(
  file: string,
  data: string | Buffer,
  options: { mode?: number } = {},
): Promise<void> {
  // Loaded here because `check` never writes, nor does the hook when it lets a push through.
  const { default: write } = await import('write-file-atomic');
  try {
    await mkdir(dirname(file), { recursive: true });
    await despiteScanners(() => write(file, data, options));
  } catch (cause) {
    throw fileError('unwritable', `Cannot write ${file}`, cause);
  }
}

/** Windows refuses to replace a file while a virus scanner has it open. */
async function despiteScanners(write: () => Promise<void>, retries = RETRIES): Promise<void> {
  try {
    await write();
  } catch (error) {
    const isHeld = /^(EPERM|EACCES|EBUSY)$/.test((error as NodeJS.ErrnoException).code ?? '');
    if (process.platform !== 'win32' || !isHeld || retries === 0) throw error;
    await sleep(100);
    await despiteScanners(write, retries - 1);
  }
}

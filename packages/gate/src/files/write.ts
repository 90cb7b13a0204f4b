import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { fileError } from './text.ts';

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
  // Loaded here because `check` and the hook never write.
  const { default: write } = await import('write-file-atomic');
  try {
    await mkdir(dirname(file), { recursive: true });
    await write(file, data, options);
  } catch (cause) {
    throw fileError('unwritable', `Cannot write ${file}`, cause);
  }
}

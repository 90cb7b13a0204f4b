import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileError } from './text.ts';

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

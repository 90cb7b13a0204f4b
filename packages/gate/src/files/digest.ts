import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { throwIfAborted } from '@ship-gate/core';
import { fileError } from './text.ts';

/** The SHA-256 of a file of any size. Undefined if there is none. */
export async function sha256OfFile(
  file: string | Buffer,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const digest = createHash('sha256');
  try {
    for await (const chunk of createReadStream(file)) {
      throwIfAborted(signal);
      digest.update(chunk);
    }
    return digest.digest('hex');
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw fileError('unreadable', `Cannot read ${file}`, cause);
  }
}

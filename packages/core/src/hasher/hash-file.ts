import { createHash, hash } from 'node:crypto';
import { fstatSync, readSync, type Stats } from 'node:fs';
import { blobHeader, type ObjectFormat } from '../formula.ts';

/** Lets other work run if this thread has been busy for long, and throws to end the job. */
export type Pause = () => Promise<void> | undefined;

// Small enough that the bytes are still in the processor's cache when they are hashed.
const CHUNK = 128 * 1024;
const HEADER_ROOM = 32;
// Filled and hashed with no pause between, so all jobs on a thread can share it.
const memory = new ArrayBuffer(HEADER_ROOM + CHUNK);
const bytes = new Uint8Array(memory);

/** The blob id of a file that one read takes in whole. Undefined for any other. */
export function hashSmallFile(fd: number, size: number, format: ObjectFormat): string | undefined {
  // Asking for more than there should be shows that the file has not grown.
  const length = size < CHUNK ? readSync(fd, bytes, HEADER_ROOM, CHUNK, 0) : -1;
  if (length !== size) return undefined;
  const header = blobHeader(length);
  const start = HEADER_ROOM - header.length;
  for (let at = 0; at < header.length; at++) bytes[start + at] = header.charCodeAt(at);
  return hash(format, new Uint8Array(memory, start, header.length + length));
}

/** The blob id of a file of any size, in flat memory. Undefined if it changed meanwhile. */
export async function hashLargeFile(
  fd: number,
  before: Stats,
  format: ObjectFormat,
  pause: Pause,
): Promise<string | undefined> {
  const digest = createHash(format).update(blobHeader(before.size));
  let position = 0;
  while (position < before.size) {
    const length = readSync(fd, bytes, 0, CHUNK, position);
    if (length === 0) break;
    digest.update(new Uint8Array(memory, 0, length));
    position += length;
    await pause();
  }
  const after = fstatSync(fd);
  const isUnchanged =
    position === before.size &&
    after.size === before.size &&
    after.mtimeMs === before.mtimeMs &&
    after.ctimeMs === before.ctimeMs;
  return isUnchanged ? digest.digest('hex') : undefined;
}

import { createHash, hash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { blobHeader, type ObjectFormat } from '../formula.ts';
import type { Found } from './reading.ts';

/** Lets other work run if this thread has been busy for long, and throws to end the job. */
export type Pause = () => Promise<void> | undefined;

const { S_IFMT, S_IFREG } = constants;
const OWNER_EXECUTES = 0o100;
// Without O_NONBLOCK, opening a FIFO would wait for a writer.
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

// Small enough that the bytes are still in the processor's cache when they are hashed.
const CHUNK = 128 * 1024;
const HEADER_ROOM = 32;
// Filled and hashed with no pause between, so all jobs on a thread can share it.
const memory = new ArrayBuffer(HEADER_ROOM + CHUNK);
const bytes = new Uint8Array(memory);

/**
 * Nearly every path is a small regular file, which takes four system calls and one hash call.
 * For anything else, and on any error, this gives undefined and the caller looks closer.
 */
export function hashSmallFile(file: string | Buffer, format: ObjectFormat): Found | undefined {
  let fd = -1;
  try {
    fd = openSync(file, OPEN_FLAGS);
    const { mode, size } = fstatSync(fd);
    if ((mode & S_IFMT) !== S_IFREG || size >= CHUNK) return undefined;
    // Asking for more than there should be shows that the file has not grown.
    const length = readSync(fd, bytes, HEADER_ROOM, CHUNK, 0);
    if (length !== size) return undefined;
    const header = blobHeader(length);
    const start = HEADER_ROOM - header.length;
    for (let at = 0; at < header.length; at++) bytes[start + at] = header.charCodeAt(at);
    return foundFile(mode, hash(format, new Uint8Array(memory, start, header.length + length)));
  } catch {
    return undefined;
  } finally {
    if (fd !== -1) closeSync(fd);
  }
}

/** A regular file of any size, in flat memory. Undefined if it changed meanwhile. */
export async function hashFile(
  file: string | Buffer,
  format: ObjectFormat,
  pause: Pause,
): Promise<Found | undefined> {
  const fd = openSync(file, OPEN_FLAGS);
  try {
    const before = fstatSync(fd);
    if (!before.isFile()) return undefined;
    const digest = createHash(format).update(blobHeader(before.size));
    let position = 0;
    while (position <= before.size) {
      const length = readSync(fd, bytes, 0, CHUNK, position);
      if (length === 0) break;
      digest.update(new Uint8Array(memory, 0, length));
      position += length;
      await pause();
    }
    const { mtimeMs, ctimeMs } = fstatSync(fd);
    const isSame =
      position === before.size && mtimeMs === before.mtimeMs && ctimeMs === before.ctimeMs;
    return isSame ? foundFile(before.mode, digest.digest('hex')) : undefined;
  } finally {
    closeSync(fd);
  }
}

function foundFile(mode: number, id: string): Found {
  return mode & OWNER_EXECUTES ? `x${id}` : `f${id}`;
}

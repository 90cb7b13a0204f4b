import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** The last `maxBytes` of a file, as text. */
export function readTail(file: string, maxBytes: number): string {
  return readFrom(file, (size) => Math.max(0, size - maxBytes)).toString();
}

/** Each call gives the whole lines that a growing file has gained since the call before. */
export function followLines(file: string): () => string[] {
  let offset = 0;
  return () => {
    const gained = readFrom(file, () => offset);
    const length = gained.lastIndexOf('\n') + 1;
    offset += length;
    return gained.toString('utf8', 0, length).split(/\r?\n/).filter(Boolean);
  };
}

function readFrom(file: string, startOf: (size: number) => number): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const start = Math.min(startOf(size), size);
    const buffer = Buffer.alloc(size - start);
    return buffer.subarray(0, readSync(descriptor, buffer, { position: start }));
  } finally {
    closeSync(descriptor);
  }
}

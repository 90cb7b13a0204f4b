import { open, readFile, readlink, stat } from 'node:fs/promises';
import { sep } from 'node:path';
import {
  blobId,
  displayPath,
  type Entry,
  missingObject,
  objectSizes,
  pathBytes,
  type Repository,
  readObjects,
  ShipGateError,
  shipGateFix,
} from '@ship-gate/core';
import { MEGABYTE } from '@ship-gate/gate/files';
import { pack } from './pack.ts';

/** No larger file is read for a diff. */
export const MAX_FILE = 32 * MEGABYTE;
const BATCH_BYTES = 64 * MEGABYTE;
const BATCH_FILES = 500;

/** A file's bytes, or only its start where it is larger than `MAX_FILE`. */
export interface Version {
  bytes: Buffer;
  size: number;
}

/**
 * Yields `items` in batches that fit in memory, each with the blobs that its items name.
 * Throws `missing-object` if one is gone.
 */
export async function* withBlobs<Item>(
  repository: Repository,
  objects: readonly string[],
  items: readonly Item[],
  idsOf: (item: Item) => string[],
): AsyncGenerator<{ batch: Item[]; blobs: Map<string, Version> }> {
  const sizes = await objectSizes(repository, items.flatMap(idsOf), objects);
  const sizeOf = (id: string): number => {
    const size = sizes.get(id);
    if (size === undefined) throw missingObject(id);
    return size;
  };
  const readable = (item: Item): string[] => idsOf(item).filter((id) => sizeOf(id) <= MAX_FILE);
  const weigh = (item: Item): number =>
    readable(item).reduce((sum, id) => sum + sizeOf(id), BATCH_BYTES / BATCH_FILES);

  for (const batch of pack(items, weigh, BATCH_BYTES)) {
    const blobs = new Map<string, Version>(
      batch.flatMap(idsOf).map((id) => [id, { bytes: Buffer.alloc(0), size: sizeOf(id) }]),
    );
    const ids = batch.flatMap(readable);
    const read = await readObjects(repository, ids, objects);
    for (const [at, bytes] of read.entries())
      blobs.set(ids[at] ?? '', { bytes, size: bytes.length });
    yield { batch, blobs };
  }
}

/** The bytes on disk that a snapshot's entry names. */
export async function readFromDisk(repository: Repository, entry: Entry): Promise<Version> {
  const file = onDisk(repository, entry.path);
  try {
    const size = entry.mode === '120000' ? 0 : (await stat(file)).size;
    if (size > MAX_FILE) return { bytes: await readStart(file), size };
    const bytes = await (entry.mode === '120000' ? readlink(file, 'buffer') : readFile(file));
    if (blobId(bytes, repository.objectFormat) === entry.id) return { bytes, size: bytes.length };
  } catch {
    // It was readable a moment ago, when the snapshot was taken.
  }
  throw new ShipGateError(
    'content-moved',
    `${displayPath(entry.path)} changed while the diff was made.`,
    {
      fix: shipGateFix('review'),
    },
  );
}

export function onDisk({ root }: Pick<Repository, 'root'>, path: string): Buffer {
  return pathBytes(`${root}${sep}${path}`);
}

async function readStart(file: Buffer): Promise<Buffer> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read().finally(() => handle.close());
  return buffer.subarray(0, bytesRead);
}

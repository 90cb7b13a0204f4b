import { open, readFile, readlink, stat } from 'node:fs/promises';
import { delimiter, sep } from 'node:path';
import {
  blobId,
  displayPath,
  type Entry,
  git,
  pathBytes,
  type Repository,
  ShipGateError,
  shipGateFix,
} from '@ship-gate/core';
import { MEGABYTE } from '@ship-gate/gate';
import { pack } from './pack.ts';

/** No larger file is read for a diff. */
const MAX_FILE = 32 * MEGABYTE;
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
  // The quotes let a folder's name hold the delimiter.
  const folders = objects.map((folder) => `"${folder.replace(/["\\]/g, '\\$&')}"`);
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: folders.join(delimiter) };
  const catFile = async (mode: string, ids: string[]): Promise<Buffer> =>
    ids.length === 0
      ? Buffer.alloc(0)
      : git(repository, ['cat-file', mode], { env, input: `${ids.join('\n')}\n` });

  const sizes = parseSizes(await catFile('--batch-check', items.flatMap(idsOf)));
  const sizeOf = (id: string): number => sizes.get(id) ?? 0;
  const readable = (item: Item): string[] => idsOf(item).filter((id) => sizeOf(id) <= MAX_FILE);
  const weigh = (item: Item): number =>
    readable(item).reduce((sum, id) => sum + sizeOf(id), BATCH_BYTES / BATCH_FILES);

  for (const batch of pack(items, weigh, BATCH_BYTES)) {
    const blobs = new Map<string, Version>(
      batch.flatMap(idsOf).map((id) => [id, { bytes: Buffer.alloc(0), size: sizeOf(id) }]),
    );
    const ids = batch.flatMap(readable);
    const output = await catFile('--batch', ids);
    let offset = 0;
    for (const id of ids) {
      const start = output.indexOf('\n', offset) + 1;
      blobs.set(id, { bytes: output.subarray(start, start + sizeOf(id)), size: sizeOf(id) });
      offset = start + sizeOf(id) + 1;
    }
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

export function onDisk({ root }: Repository, path: string): Buffer {
  return pathBytes(`${root}${sep}${path}`);
}

async function readStart(file: Buffer): Promise<Buffer> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read().finally(() => handle.close());
  return buffer.subarray(0, bytesRead);
}

function parseSizes(output: Buffer): Map<string, number> {
  const lines = output.toString().split('\n').filter(Boolean);
  return new Map(
    lines.map((line) => {
      const [id = '', type, size] = line.split(' ');
      if (type === 'blob') return [id, Number(size)];
      throw new ShipGateError('missing-object', `The repository lacks the object ${id}.`);
    }),
  );
}

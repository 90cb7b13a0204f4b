import { posix } from 'node:path';
import { type Entry, hasCode, type Repository } from '@ship-gate/core';
import { tooLarge } from './text.ts';

// A commit never changes, so git lists each of its folders once.
const listings = new WeakMap<Repository, Map<string, Promise<Entry[]>>>();

/** The files directly in a folder of a commit. */
export function listInCommit(
  repository: Repository,
  commit: string,
  folder: string,
): Promise<Entry[]> {
  const known = listings.get(repository) ?? new Map<string, Promise<Entry[]>>();
  const key = `${commit}:${folder}`;
  const listing = known.get(key) ?? repository.listFolder(commit, folder === '.' ? '' : folder);
  listings.set(repository, known.set(key, listing));
  return listing;
}

export async function findInCommit(
  repository: Repository,
  commit: string,
  path: string,
): Promise<Entry | undefined> {
  const entries = await listInCommit(repository, commit, posix.dirname(path));
  return entries.find((entry) => entry.path === path);
}

/** The bytes of each entry. One past `limit` is refused by its path, before any is read. */
export async function readEntries(
  repository: Repository,
  entries: readonly Entry[],
  limit: number,
): Promise<Buffer[]> {
  const ids = entries.map(({ id }) => id);
  return repository.readBlobs(ids, limit).catch((error: unknown) => {
    const isLarge = hasCode(error, 'too-large');
    const large = isLarge && entries.find(({ id }) => error.message.includes(id));
    throw large ? tooLarge(large.path, limit) : error;
  });
}

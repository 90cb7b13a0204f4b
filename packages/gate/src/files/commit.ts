import { posix } from 'node:path';
import { type Entry, hasCode, listCommitFolder, type Repository } from '@ship-gate/core';
import { tooLarge } from './text.ts';

/** The files directly in a folder of a commit. */
export function listInCommit(
  repository: Repository,
  commit: string,
  folder: string,
): Promise<Entry[]> {
  return repository.recall(`folder ${commit}:${folder}`, () =>
    listCommitFolder(repository, commit, folder === '.' ? '' : folder),
  );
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

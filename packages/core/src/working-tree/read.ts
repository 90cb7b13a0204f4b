import { byPath, isInRecords, isRecord, type RawEntry, RECORDS } from '../entry.ts';
import { createHasher, type Hasher } from '../hasher/hasher.ts';
import type { RawPath } from '../path.ts';
import type { Listing } from '../reader.ts';
import type { Repository } from '../repository.ts';
import { findSparse } from './sparse.ts';

/** Every covered path of a working tree as it is on disk now, in git's path order. */
export async function readWorkingTree(repository: Repository): Promise<RawEntry[]> {
  const hasher = createHasher(repository);
  try {
    return await readEntries(repository, hasher, true);
  } finally {
    await hasher.close();
  }
}

function readEntries(repository: Repository, hasher: Hasher, skipRecords: boolean) {
  const read = (paths: RawPath[]) =>
    hasher.read(repository, skipRecords ? paths.filter((path) => !isInRecords(path)) : paths);
  const readInside = (submodule: Repository): Promise<RawEntry[]> =>
    readEntries(submodule, hasher, false);

  return repository.reader.withListing(skipRecords, async (listing) => {
    hasher.prepareFor(repository);
    const indexEntry = lookUpIn(listing);
    const tracked = await read(await listing.tracked());
    const untracked = await read(await listing.untracked());
    const others = untracked.entries;

    for (const path of [...tracked.folders, ...untracked.folders]) {
      if (skipRecords && path === RECORDS) continue;
      const { readSubmodule } = await import('./submodule.ts');
      const entry = await readSubmodule(repository, path, () => indexEntry(path), readInside);
      if (entry) others.push(entry);
    }
    for (const path of await findSparse(repository, tracked.missing)) {
      const entry = await indexEntry(path);
      if (entry && !(skipRecords && isRecord(entry))) others.push({ ...entry, isSparse: true });
    }
    if (process.platform === 'win32') {
      for (const entry of tracked.entries) takeMode(entry, await indexEntry(entry.path));
    }
    return others.length > 0 ? tracked.entries.concat(others).sort(byPath) : tracked.entries;
  });
}

function lookUpIn(listing: Listing): (path: RawPath) => Promise<RawEntry | undefined> {
  let index: Map<RawPath, RawEntry> | undefined;
  return async (path) => {
    index ??= new Map((await listing.indexEntries()).map((entry) => [entry.path, entry]));
    return index.get(path);
  };
}

/** Windows has no executable bit, and git may check a link out as a file there. */
function takeMode(entry: RawEntry, indexed: RawEntry | undefined): void {
  if (entry.mode !== '120000' && indexed && indexed.mode !== '160000') entry.mode = indexed.mode;
}

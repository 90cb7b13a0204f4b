import {
  byPath,
  decodeEntries,
  type Entry,
  isAiCode,
  isInRecords,
  isRecord,
  type RawEntry,
  RECORDS,
} from '../entry.ts';
import { createHasher, type Hasher } from '../hasher/hasher.ts';
import { specialFile } from '../hasher/read-paths.ts';
import { ignoresCase, inTrackedSpelling } from '../letter-case.ts';
import { encodePath, type RawPath } from '../path.ts';
import type { Listing, Scope } from '../reader.ts';
import type { Repository } from '../repository.ts';
import { overlap } from './overlap.ts';
import { findSparse } from './sparse.ts';

// Each has a git process with open pipes. Nested ones take turns, so this bounds the total.
const SUBMODULES_AT_ONCE = 4;

const IS_COVERED: Record<Scope, (path: RawPath) => boolean> = {
  top: (path) => !isInRecords(path),
  'ai-code': isAiCode,
  submodule: () => true,
};

/** Every covered path of a working tree as it is on disk now, in git's path order. */
export async function readWorkingTree(
  repository: Repository,
  scope: Scope = 'top',
): Promise<RawEntry[]> {
  const hasher = createHasher(repository);
  try {
    return await readEntries(repository, hasher, scope);
  } finally {
    await hasher.close();
  }
}

/** The files and links that are now at `paths` below `root`, whatever git makes of them. */
export async function readPaths(
  repository: Repository,
  root: string,
  paths: readonly string[],
): Promise<Entry[]> {
  const hasher = createHasher(repository);
  try {
    return decodeEntries(
      (await hasher.read({ ...repository, root }, paths.map(encodePath))).entries,
    );
  } finally {
    await hasher.close();
  }
}

function readEntries(repository: Repository, hasher: Hasher, scope: Scope) {
  const skipRecords = scope === 'top';
  const read = (paths: RawPath[]) => hasher.read(repository, paths.filter(IS_COVERED[scope]));
  const readInside = (submodule: Repository): Promise<RawEntry[]> =>
    readEntries(submodule, hasher, 'submodule');

  return repository.reader.withListing(scope, async (listing) => {
    const indexEntry = lookUpIn(listing);
    const trackedPaths = await listing.tracked();
    const tracked = await read(trackedPaths);
    if (tracked.special[0] !== undefined) throw specialFile(tracked.special[0]);
    // Untracked ones are left out. Git lists a device that is mounted over a file, and Claude
    // Code's sandbox mounts /dev/null over `.bashrc` and the like.
    const listed = await listing.untracked();
    const untracked = await read(
      ignoresCase(repository.root) ? inTrackedSpelling(listed, trackedPaths) : listed,
    );
    const others = untracked.entries;

    const folders = [...tracked.folders, ...untracked.folders].filter(
      (path) => !(skipRecords && path === RECORDS),
    );
    if (folders.length > 0) {
      const { readSubmodule } = await import('./submodule.ts');
      const readOne = (path: RawPath) =>
        readSubmodule(repository, path, () => indexEntry(path), readInside);
      const found = await overlap(folders, scope === 'top' ? SUBMODULES_AT_ONCE : 1, readOne);
      others.push(...found.filter((entry) => entry !== undefined));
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
  let index: Promise<Map<RawPath, RawEntry>> | undefined;
  return async (path) => {
    index ??= listing
      .indexEntries()
      .then((all) => new Map(all.map((entry) => [entry.path, entry])));
    return (await index).get(path);
  };
}

/** Windows has no executable bit, and git may check a link out as a file there. */
function takeMode(entry: RawEntry, indexed: RawEntry | undefined): void {
  if (entry.mode !== '120000' && indexed && indexed.mode !== '160000') entry.mode = indexed.mode;
}

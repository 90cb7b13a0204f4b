import { byPath, isRecord, type RawEntry, RECORDS } from '../entry.ts';
import { createHasher, type Hasher } from '../hasher/hasher.ts';
import type { Listed } from '../reader.ts';
import type { Repository } from '../repository.ts';
import { keepSparse } from './sparse.ts';

/** Every covered path of a working tree as it is on disk now, in git's path order. */
export async function readWorkingTree(repository: Repository): Promise<RawEntry[]> {
  const hasher = createHasher(repository);
  try {
    return await readEntries(repository, hasher, true);
  } finally {
    await hasher.close();
  }
}

async function readEntries(
  repository: Repository,
  hasher: Hasher,
  skipRecords: boolean,
): Promise<RawEntry[]> {
  const entries: RawEntry[] = [];
  const missing: RawEntry[] = [];
  const folders: Listed[] = [];

  await repository.reader.listCovered(async (all) => {
    // What `.ai` itself is, only the disk can say.
    const listed = skipRecords ? all.filter(({ path }) => !isRecord({ path })) : all;
    const found = await hasher.read(
      repository,
      listed.map(({ path }) => path),
    );
    listed.forEach((item, at) => {
      const now = found[at];
      if (typeof now === 'object')
        entries.push({ path: item.path, mode: modeOf(item, now), id: now.id });
      else if (now === 'folder') folders.push(item);
      else if (item.mode && !(skipRecords && isRecord(item))) missing.push(item);
    });
  }, skipRecords);

  for (const folder of folders) {
    if (skipRecords && folder.path === RECORDS) continue;
    const { readSubmodule } = await import('./submodule.ts');
    const entry = await readSubmodule(repository, folder, (inner) =>
      readEntries(inner, hasher, false),
    );
    if (entry) entries.push(entry);
  }
  return entries.concat(await keepSparse(repository, missing)).sort(byPath);
}

/** Windows has no executable bit, and git may check a link out as a file there. */
function modeOf(listed: Listed, found: Pick<RawEntry, 'mode'>): RawEntry['mode'] {
  if (process.platform !== 'win32' || found.mode === '120000') return found.mode;
  return listed.mode && listed.mode !== '160000' ? listed.mode : '100644';
}

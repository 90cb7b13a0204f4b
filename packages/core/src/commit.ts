// What a commit holds. Commits share most of their trees, so each tree is read once.
import type { RawEntry } from './entry.ts';
import { encodePath, type RawPath } from './path.ts';
import type { Repository } from './repository.ts';
import { parseTreeObject } from './tree-object.ts';

/** What is directly in one folder of a commit, folders too, in git's order. `''` is the root. */
export function folderEntries(
  repository: Repository,
  commit: string,
  folder: string,
): Promise<RawEntry[]> {
  return repository.withOneGit(async () => {
    let prefix = '';
    let entries = await readTree(repository, commit, prefix);
    for (const name of encodePath(folder).split('/').filter(Boolean)) {
      const next = entries.find(({ path, mode }) => mode === '40000' && path === prefix + name);
      if (!next) return [];
      prefix = `${next.path}/`;
      entries = await readTree(repository, next.id, prefix);
    }
    return entries;
  });
}

/** Every file, link and submodule of a commit, or of what `isWanted` in its root, in git's order. */
export function commitEntries(
  repository: Repository,
  commit: string,
  isWanted: (entry: RawEntry) => boolean = () => true,
): Promise<RawEntry[]> {
  return repository.withOneGit(async () =>
    flatten(repository, (await readTree(repository, commit, '')).filter(isWanted)),
  );
}

async function flatten(repository: Repository, entries: RawEntry[]): Promise<RawEntry[]> {
  const inside = await Promise.all(
    entries
      .filter(({ mode }) => mode === '40000')
      .map(({ id, path }) =>
        repository.recall(`files ${id} ${path}`, async () =>
          flatten(repository, await readTree(repository, id, `${path}/`)),
        ),
      ),
  );
  const files: RawEntry[] = [];
  let folders = 0;
  for (const entry of entries) {
    if (entry.mode !== '40000') files.push(entry);
    else for (const file of inside[folders++] ?? []) files.push(file);
  }
  return files;
}

function readTree(repository: Repository, id: string, prefix: RawPath): Promise<RawEntry[]> {
  const { reader, objectFormat } = repository;
  return repository.recall(`tree ${id} ${prefix}`, async () =>
    parseTreeObject(await reader.readTree(id), prefix, objectFormat),
  );
}

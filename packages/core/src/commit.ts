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
export async function commitEntries(
  repository: Repository,
  commit: string,
  isWanted: (entry: RawEntry) => boolean = () => true,
): Promise<RawEntry[]> {
  const root = await repository.withOneGit(async () =>
    readFolder(repository, (await readTree(repository, commit, '')).filter(isWanted)),
  );
  return filesIn(root, []);
}

/** A folder's entries, and what is inside each of those that is a folder, in the same order. */
interface Folder {
  entries: RawEntry[];
  inside: Folder[];
}

async function readFolder(repository: Repository, entries: RawEntry[]): Promise<Folder> {
  const inside = entries
    .filter(({ mode }) => mode === '40000')
    .map(({ id, path }) =>
      repository.recall(`below ${id} ${path}`, async () =>
        readFolder(repository, await readTree(repository, id, `${path}/`)),
      ),
    );
  return { entries, inside: await Promise.all(inside) };
}

function filesIn({ entries, inside }: Folder, files: RawEntry[]): RawEntry[] {
  let next = 0;
  for (const entry of entries) {
    if (entry.mode === '40000') filesIn(inside[next++] as Folder, files);
    else files.push(entry);
  }
  return files;
}

function readTree(repository: Repository, id: string, prefix: RawPath): Promise<RawEntry[]> {
  const { reader, objectFormat } = repository;
  return repository.recall(`tree ${id} ${prefix}`, async () =>
    parseTreeObject(await reader.readTree(id), prefix, objectFormat),
  );
}

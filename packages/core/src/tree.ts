import { join } from 'node:path';
import { decodeEntries, type Entry, isRecord } from './entry.ts';
import { needsGit } from './failure.ts';
import { treeId } from './formula.ts';
import { writeTree } from './git/write-tree.ts';
import { decodePath } from './path.ts';
import { openObjectStore, openRepository, type Repository, requireCommit } from './repository.ts';
import type { SnapshotOptions } from './snapshot.ts';

/**
 * The id of the git tree that `git add -A && git commit` would store, or that a commit holds, less
 * the top-level `.ai/`. Unlike the fingerprint, it follows the repository's filters and settings.
 */
export async function tree(options: SnapshotOptions = {}): Promise<string> {
  if (options.commit === undefined) return (await captureTree(await openRepository(options))).id;
  const repository = await openObjectStore(options);
  return treeOfCommit(repository, await requireCommit(repository, options.commit));
}

/** `tree` of a commit, by its id. Only its root folder is read, however large the repository. */
export async function treeOfCommit(repository: Repository, commit: string): Promise<string> {
  const top = await repository.reader.listFolder(commit, '');
  return treeId(
    top.filter((entry) => !isRecord(entry)),
    repository.objectFormat,
  );
}

/**
 * `tree` of the working tree, with its entries. It needs git, and adds nothing to git's own store.
 *
 * @param options.objects An existing folder in which to keep the objects that git's store lacks.
 * Without it they are thrown away.
 */
export async function captureTree(
  repository: Repository,
  options: { objects?: string } = {},
): Promise<{ id: string; entries: readonly Entry[] }> {
  if (!repository.hasGit) throw needsGit('The tree of a working tree');
  repository.onProgress?.({ message: 'Asking git what it would commit' });
  const { id, entries } = await writeTree(repository, options.objects);
  for (const { mode, path } of entries) {
    if (mode !== '160000') continue;
    const { refuseHalfRepository } = await import('./working-tree/broken-submodule.ts');
    refuseHalfRepository(join(repository.root, decodePath(path)));
  }
  return { id, entries: decodeEntries(entries) };
}

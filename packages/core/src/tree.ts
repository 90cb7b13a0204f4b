import { join } from 'node:path';
import { aiCodeOfCommit } from './ai-code.ts';
import { folderEntries } from './commit.ts';
import { decodeEntries, type Entry, isRecord } from './entry.ts';
import { needsGit } from './failure.ts';
import { treeId } from './formula.ts';
import { type TreeOptions, writeTree } from './git/write-tree.ts';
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
  return (await identifyCommit(repository, await requireCommit(repository, options.commit))).tree;
}

/** `tree` of a commit, and its code in `.ai/`. Little is read, however large the repository. */
export async function identifyCommit(
  repository: Repository,
  commit: string,
): Promise<{ tree: string; aiCode: Entry[] }> {
  const top = await folderEntries(repository, commit, '');
  const content = top.filter((entry) => !isRecord(entry));
  return {
    tree: treeId(content, repository.objectFormat),
    aiCode: await aiCodeOfCommit(repository, commit, top),
  };
}

/** `tree` of the working tree, with its entries. It needs git, and adds nothing to git's own store. */
export async function captureTree(
  repository: Repository,
  options: TreeOptions = {},
): Promise<{ id: string; entries: readonly Entry[] }> {
  if (!repository.hasGit) throw needsGit('The tree of a working tree');
  repository.onProgress?.({ message: 'Asking git what it would commit' });
  const { id, entries } = await writeTree(repository, options);
  for (const { mode, path } of entries) {
    if (mode !== '160000') continue;
    const { refuseHalfRepository } = await import('./working-tree/broken-submodule.ts');
    refuseHalfRepository(join(repository.root, decodePath(path)));
  }
  return { id, entries: decodeEntries(entries) };
}

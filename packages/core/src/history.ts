import { objectSizes } from './git/blobs.ts';
import { git } from './git/run.ts';
import type { Repository } from './repository.ts';
import { treeObjectId, withoutRecords } from './tree-object.ts';

const COMMITS_READ = 1000;

/** A commit, with its tree less `.ai/`. */
export interface Ancestor {
  commit: string;
  tree: string;
}

/** The newest commits that `git rev-list` gives for `revisions`. */
export async function listAncestors(
  repository: Repository,
  revisions: readonly string[],
): Promise<Ancestor[]> {
  const args = ['rev-list', `--max-count=${COMMITS_READ}`, '--format=%T', ...revisions, '--'];
  const listed = [...String(await git(repository, args)).matchAll(/^commit (\w+)\n(\w+)$/gm)];
  const ids = listed.map(([, , root = '']) => root);
  // A partial clone lacks the trees of older commits.
  const roots = [...(await objectSizes(repository, ids)).keys()];
  const { objectFormat } = repository;
  const trees = new Map(
    (await repository.readBlobs(roots)).map((bytes, at) => [
      roots[at],
      treeObjectId(withoutRecords(bytes, objectFormat), objectFormat),
    ]),
  );
  return listed.map(([, commit = '', root = '']) => ({ commit, tree: trees.get(root) ?? root }));
}

export async function findMergeBase(
  repository: Repository,
  a: string,
  b: string,
): Promise<string | undefined> {
  const output = await repository.recall(`merge base ${a} ${b}`, () =>
    git(repository, ['merge-base', a, b], { okExitCodes: [1] }),
  );
  return output.toString().trim() || undefined;
}

export async function isAncestor(
  repository: Repository,
  ancestor: string,
  commit: string,
): Promise<boolean> {
  return (await findMergeBase(repository, ancestor, commit)) === ancestor;
}

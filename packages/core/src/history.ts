import { hash } from 'node:crypto';
import { objectSizes, readObjects } from './git/blobs.ts';
import { git } from './git/run.ts';
import type { Repository } from './repository.ts';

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
  const roots = [
    ...(
      await objectSizes(
        repository,
        listed.map(([, , root = '']) => root),
      )
    ).keys(),
  ];
  const bodies = await readObjects(repository, roots);
  const trees = new Map(bodies.map((body, at) => [roots[at], withoutRecords(repository, body)]));
  return listed.map(([, commit = '', root = '']) => ({ commit, tree: trees.get(root) ?? root }));
}

export async function findMergeBase(
  repository: Repository,
  a: string,
  b: string,
): Promise<string | undefined> {
  const output = await git(repository, ['merge-base', a, b], { okExitCodes: [1] });
  return output.toString().trim() || undefined;
}

export async function isAncestor(
  repository: Repository,
  ancestor: string,
  commit: string,
): Promise<boolean> {
  return (await findMergeBase(repository, ancestor, commit)) === ancestor;
}

function withoutRecords({ objectFormat }: Repository, body: Buffer): string {
  const line = new RegExp(`(\\d+ [^\\0]+)\\0.{${objectFormat === 'sha1' ? 20 : 32}}`, 'gsy');
  const kept = body
    .toString('latin1')
    .replace(line, (entry, head) => (head === '40000 .ai' || head === '160000 .ai' ? '' : entry));
  return hash(objectFormat, Buffer.from(`tree ${kept.length}\0${kept}`, 'latin1'));
}

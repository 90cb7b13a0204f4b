import { resolve } from 'node:path';
import { git, type Repository } from '@ship-gate/core';

export interface DefaultBranch {
  remote: string;
  name: string;
  /** Such as `refs/remotes/origin/main`. */
  ref: string;
  commit: string;
}

export const USUAL_NAMES = ['HEAD', 'main', 'master'];

/** A remote's `HEAD`, else its `main`, else its `master`, as last fetched. With none given, the target. */
export async function defaultBranch(
  repository: Repository,
  given?: string,
): Promise<DefaultBranch | undefined> {
  if (!repository.hasGit) return withoutGit(repository);
  const remote = await findRemote(repository, given);
  if (remote === undefined) return undefined;
  const prefix = `refs/remotes/${remote}/`;
  const wanted = USUAL_NAMES.map((name) => prefix + name);
  const format = '--format=%(refname) %(objectname) %(symref)';
  const found = (await lines(repository, ['for-each-ref', format, ...wanted])).map((line) =>
    line.split(' '),
  );
  for (const name of wanted) {
    const [, commit, target] = found.find(([ref]) => ref === name) ?? [];
    const ref = target || name;
    if (commit && ref.startsWith(prefix))
      return { remote, name: ref.slice(prefix.length), ref, commit };
  }
  return undefined;
}

/** Whether a ref that is or lies under `pattern` has `commit` in its history. */
export async function contains(
  repository: Repository,
  pattern: string,
  commit: string,
): Promise<boolean> {
  return (
    (await lines(repository, ['for-each-ref', '--count=1', '--contains', commit, pattern])).length >
    0
  );
}

/**
 * The name of the remote that is `given` by name or by URL. With none given, `origin`, else the
 * only one, else that of the current branch, which may be a fork that nobody reviews.
 */
export async function findRemote(
  repository: Repository,
  given: string | undefined,
): Promise<string | undefined> {
  // `git remote` gives each URL as `insteadOf` rewrites it, and the config as it was typed.
  const settings = await lines(repository, [
    'config',
    '--get-regexp',
    '^remote\\..*\\.(push)?url$',
  ]);
  const remotes = settings
    .map((line) => /^remote\.(\S+)\.\w+ (.+)$/.exec(line))
    .filter((match) => match !== null);
  const names = [...new Set(remotes.map(([, name]) => name))];
  if (names.includes(given ?? 'origin')) return given ?? 'origin';
  if (given !== undefined) {
    const rewritten = (await lines(repository, ['remote', '--verbose'])).map(
      (line) => /^(\S+)\t(.*?) \(/.exec(line) ?? [],
    );
    const place = placeOf(repository, given);
    return [...remotes, ...rewritten].find(
      ([, , url]) => url && placeOf(repository, url) === place,
    )?.[1];
  }
  const branch = await repository.currentBranch();
  const [upstream] = branch ? await lines(repository, ['config', `branch.${branch}.remote`]) : [];
  return names.find((name) => name === upstream) ?? (names.length === 1 ? names[0] : undefined);
}

/** A URL without what may differ between two spellings of it, such as a token that CI puts in. */
function placeOf({ root }: Repository, url: string): string {
  const bare = url.replace(/^file:\/\//, '').replace(/(\.git)?\/?$/, '');
  return /^[^/\\]{2,}:/.test(bare) ? bare.replace(/(?<=:\/\/)[^/]*@/, '') : resolve(root, bare);
}

async function withoutGit(repository: Repository): Promise<DefaultBranch | undefined> {
  for (const name of USUAL_NAMES) {
    const ref = `refs/remotes/origin/${name}`;
    const commit = await repository.resolveCommit(ref);
    if (commit) return { remote: 'origin', name, ref, commit };
  }
  return undefined;
}

// `git config` exits 1 for a key that is not set.
async function lines(repository: Repository, args: string[]): Promise<string[]> {
  const output = await repository.recall(args.join(' '), () =>
    git(repository, args, { okExitCodes: [1] }),
  );
  return output.toString().split('\n').filter(Boolean);
}

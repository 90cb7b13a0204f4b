import { git, type Repository } from '@ship-gate/core';

export interface DefaultBranch {
  remote: string;
  name: string;
  /** Such as `refs/remotes/origin/main`. */
  ref: string;
}

/** A remote's `HEAD`, else its `main`, else its `master`, as last fetched. */
export async function defaultBranch(
  repository: Repository,
  given?: string,
): Promise<DefaultBranch | undefined> {
  const remote = await findRemote(repository, given);
  if (remote === undefined) return undefined;
  const prefix = `refs/remotes/${remote}/`;
  const wanted = ['HEAD', 'main', 'master'].map((name) => prefix + name);
  const found = await lines(repository, [
    'for-each-ref',
    '--format=%(refname) %(symref)',
    ...wanted,
  ]);
  for (const name of wanted) {
    const target = found.find((line) => line.startsWith(`${name} `))?.slice(name.length + 1);
    const ref = target || name;
    if (target !== undefined && ref.startsWith(prefix)) {
      return { remote, name: ref.slice(prefix.length), ref };
    }
  }
  return undefined;
}

/** Whether a ref that is or lies under `pattern` has `commit` in its history. */
export async function contains(
  repository: Repository,
  pattern: string,
  commit: string,
): Promise<boolean> {
  const refs = await lines(repository, [
    'for-each-ref',
    '--count=1',
    '--contains',
    commit,
    pattern,
  ]);
  return refs.length > 0;
}

/**
 * The name of the remote that is `given` by name or by URL. With none given, `origin`, else the
 * only one, else that of the current branch, which may be a fork that nobody reviews.
 */
export async function findRemote(
  repository: Repository,
  given: string | undefined,
): Promise<string | undefined> {
  const remotes = await listRemotes(repository);
  if (given !== undefined) {
    const named = remotes.find(({ name }) => name === given);
    return (named ?? remotes.find(({ url }) => url === given))?.name;
  }
  const branch = await repository.currentBranch();
  const [upstream] = branch ? await lines(repository, ['config', `branch.${branch}.remote`]) : [];
  const names = [...new Set(remotes.map(({ name }) => name))];
  const only = names.length === 1 ? names[0] : undefined;
  return ['origin', upstream].find((name) => name && names.includes(name)) ?? only;
}

async function listRemotes(repository: Repository): Promise<{ name: string; url: string }[]> {
  const settings = await lines(repository, ['config', '--get-regexp', '^remote\\..*\\.url$']);
  return settings.flatMap((line) => {
    const [, name, url] = /^remote\.(\S+)\.url (.*)$/.exec(line) ?? [];
    return name && url ? [{ name, url }] : [];
  });
}

// `git config` exits 1 for a key that is not set.
async function lines(repository: Repository, args: string[]): Promise<string[]> {
  const output = await git(repository, args, { okExitCodes: [0, 1] });
  return output.toString().split('\n').filter(Boolean);
}

import { git, type Repository } from '@ship-gate/core';
import type { CommitOnTheWay } from '../context/commits.ts';
import type { Leak } from './leaks.ts';
import type { Masks } from './masks.ts';

/**
 * Writes one commit that has the files of the last of `commits`, in place of each that brings in a
 * leak and all that follow it. No ref moves. The same commits give the same id each time.
 */
export async function foldCommits(
  repository: Repository,
  commits: readonly CommitOnTheWay[],
  leaks: readonly Leak[],
  masks: Masks,
): Promise<CommitOnTheWay & { replaces: number }> {
  const folded = new Map<string, CommitOnTheWay>();
  for (const commit of commits) {
    const isLeaky = leaks.some((leak) => leak.commit === commit.id);
    if (isLeaky || commit.parents.some((parent) => folded.has(parent)))
      folded.set(commit.id, commit);
  }
  const tip = `${commits.at(-1)?.id}`;
  // A branch that was merged in stays a parent, or its changes would count as this one's.
  const outside = [...folded.values()]
    .flatMap(({ parents }) => parents)
    .filter((id) => !folded.has(id));
  const line = async (args: string[], options = {}): Promise<string> =>
    (await git(repository, args, options)).toString().trim();
  const needed =
    outside.length > 1 ? await line(['merge-base', '--independent', ...outside]) : `${outside}`;
  const parents = [...new Set(outside)].filter((id) => needed.includes(id));

  const [, name, email, date] = (
    await line(['rev-list', '-1', '--format=%an%n%ae%n%aI', tip])
  ).split('\n');
  const env = Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, name],
      [`GIT_${role}_EMAIL`, email],
      [`GIT_${role}_DATE`, date],
    ]),
  );
  const message = masks.prose([...folded.values()].map((commit) => commit.message).join('\n\n'));
  const args = ['commit-tree', `${tip}^{tree}`, ...parents.flatMap((id) => ['-p', id])];
  return {
    id: await line(args, { input: `${message}\n`, env }),
    parents,
    message,
    replaces: folded.size,
  };
}

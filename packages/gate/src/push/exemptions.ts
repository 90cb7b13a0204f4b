import { isAncestor, type Repository } from '@ship-gate/core';
import { contains, defaultBranch, findRemote } from '../config/target.ts';
import { isAbsent, type RefLine } from './ref-lines.ts';

/** Why a ref needs no review. */
export type Exemption =
  'deletion' | 'not-gated' | 'already-on-remote' | 'level-with-upstream' | 'receipts' | 'no-policy';

/** Tells whether a ref only publishes what others have already taken in. */
export function exemptionFinder(
  repository: Repository,
  remote: string | undefined,
): (line: RefLine, commit: string) => Promise<Exemption | undefined> {
  return async ({ remoteRef, remoteId }, commit) => {
    // With no remote named, the push may be going anywhere.
    if (remote === undefined) return undefined;
    const main = await defaultBranch(repository, remote);
    if (!main) return undefined;
    if (isAbsent(remoteId))
      return (await isAncestor(repository, commit, main.commit)) ? 'already-on-remote' : undefined;
    if (main.remote !== 'origin' || remoteRef !== `refs/heads/${main.name}`) return undefined;
    return (await levelsWithUpstream(repository, remoteId, commit))
      ? 'level-with-upstream'
      : undefined;
  };
}

/** Whether any branch of the remote has `commit`. */
export async function isOnRemote(
  repository: Repository,
  remote: string | undefined,
  commit: string,
): Promise<boolean> {
  const name = await findRemote(repository, remote);
  return name !== undefined && contains(repository, `refs/remotes/${name}`, commit);
}

// Forcing the branch back to an older commit of upstream's would undo its fixes.
async function levelsWithUpstream(
  repository: Repository,
  from: string,
  to: string,
): Promise<boolean> {
  const upstream = await defaultBranch(repository, 'upstream');
  if (upstream?.remote !== 'upstream') return false;
  if (to === upstream.commit) return true;
  const isKnown = (await repository.resolveCommit(from)) !== undefined;
  return (
    isKnown &&
    (await isAncestor(repository, from, to)) &&
    isAncestor(repository, to, upstream.commit)
  );
}

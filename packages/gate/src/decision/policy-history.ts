import { git, isAncestor, type Repository } from '@ship-gate/core';
import type { SealedReceipt } from '../records/envelope.ts';
import type { Base } from '../records/receipt.ts';
import type { Rules } from './rules.ts';

/**
 * Whether a review took a commit on trust that the policy's branch never had, such as one on a
 * fork's `main`. A shallow clone cannot tell, and trusts the receipt.
 */
export async function startsOutsidePolicy(
  repository: Repository,
  { policy }: Rules,
  since: Base | undefined,
): Promise<boolean> {
  if (!policy || since?.kind !== 'commit' || since.vouched || !repository.hasGit) return false;
  const shallow = await git(repository, ['rev-parse', '--is-shallow-repository']);
  if (shallow.toString().trim() === 'true') return false;
  if (!(await repository.resolveCommit(since.commit))) return true;
  return (await git(repository, ['rev-list', '-1', since.commit, `^${policy.commit}`])).length > 0;
}

/**
 * Whether a round refused going back to `commit`, as by a revert: it started at a later commit of
 * the target. That says nothing against `commit` where it landed.
 *
 * @param isOtherTree Set where the round was on a tree that `commit` was rebased from. Then a round
 * that started at `commit` itself went back too.
 */
export async function refusesGoingBack(
  repository: Repository,
  receipt: SealedReceipt,
  { commit, target, isOtherTree }: { commit: string; target: string; isOtherTree?: boolean },
): Promise<boolean> {
  if (receipt.outcome !== 'refused' || receipt.isNewer || !repository.hasGit) return false;
  const { since } = receipt.open();
  if (since.kind !== 'commit' || (since.commit === commit && !isOtherTree)) return false;
  return (
    (await repository.resolveCommit(since.commit)) !== undefined &&
    (await isAncestor(repository, commit, since.commit)) &&
    isAncestor(repository, since.commit, target)
  );
}

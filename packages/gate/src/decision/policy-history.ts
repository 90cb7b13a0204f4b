import { git, type Repository } from '@ship-gate/core';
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

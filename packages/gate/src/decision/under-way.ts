import type { Repository } from '@ship-gate/core';
import { isAlive, listClaims, reviewLock } from '../files/claims.ts';
import type { Decision, UnderWay } from './gate-decision.ts';

/** What a round may be running on. */
interface LockedPlace {
  branch: string | undefined;
  commit?: string;
}

export function findUnderWay(
  repository: Repository,
  { branch, commit }: LockedPlace,
): UnderWay | undefined {
  const claim = [branch ?? repository.gitDir, ...(commit ? [commit] : [])]
    .flatMap((key) => listClaims(reviewLock(repository, key)))
    .find((one) => one.pid !== process.pid && isAlive(one));
  return claim && { pid: claim.pid, startedAt: new Date(claim.claimedAt).toISOString() };
}

/** A block, with the review that may be about to clear it. */
export function withUnderWay(
  repository: Repository,
  place: LockedPlace,
  decision: Decision,
): Decision {
  const underWay = decision.open ? undefined : findUnderWay(repository, place);
  return underWay ? { ...decision, underWay } : decision;
}

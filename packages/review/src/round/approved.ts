import { requireCommit } from '@ship-gate/core';
import type { HistoryStep } from '@ship-gate/gate';
import { type Case, disagreement, type Review } from '@ship-gate/gate/decision';
import { baseOf } from '@ship-gate/gate/steps';
import { requireApprovedPlan } from '../plan/plan-file.ts';
import type { Subject } from '../subject/subject.ts';
import { editedReviewers } from './edited-reviewers.ts';
import type { RoundScope } from './prepare.ts';
import type { Recorded } from './record.ts';
import type { Session } from './session.ts';
import { restore, settledBy, standingApproval, supersede } from './standing.ts';

export interface AlreadyApproved extends Pick<Recorded, 'name' | 'superseded' | 'next'> {
  kind: 'already-approved';
  /** Set where no review matches, and these lead to the content. `name` is then empty if they need none. */
  steps?: HistoryStep[];
}

/** The approval of this content, unless the options ask for more, such as another base or a plan. */
export async function findApproval(
  session: Session,
  subject: Subject,
  facts: Case,
  { anotherRound, base, full, againstPlan }: RoundScope,
  inspection?: { worker?: string },
): Promise<Review | undefined> {
  const approval = anotherRound ? undefined : standingApproval(facts, subject, inspection);
  if (!approval) return undefined;
  const { since, againstPlan: heldTo, completedAt } = approval.receipt ?? {};
  // Refusals are matched by tree: in a CRLF checkout, a commit and its files have two fingerprints.
  const isRefusedSince = session.rounds.some(
    ({ receipt }) =>
      receipt.outcome === 'refused' &&
      receipt.tree === subject.tree &&
      receipt.completedAt > (completedAt ?? receipt.completedAt),
  );
  const plan = againstPlan === undefined ? undefined : requireApprovedPlan(session, againstPlan);
  if (isRefusedSince || (plan && heldTo?.sha256 !== plan.sha256)) return undefined;
  const { receipt } = approval;
  const start = since?.kind === 'unknown' ? undefined : receipt && baseOf(receipt);
  const edited = await editedReviewers(session, subject, start);
  if (receipt?.reliesOn.reviewers.some(({ name }) => edited.names.includes(name))) return undefined;
  if (base === undefined) return !full || since?.kind === 'empty' ? approval : undefined;
  // The approval must start at this base. Going back to a tree that was once approved can undo a fix.
  return start === (await requireCommit(session.repository, base)) ? approval : undefined;
}

/** On approved content, all that is left to do is to mend its records and supersede what blocks it. */
export async function settleApproved(
  session: Session,
  facts: Case,
  approval: Review,
): Promise<AlreadyApproved> {
  const asOnDisk = facts.reviews.find(
    ({ name, receipt }) => name === approval.name && receipt === approval.receipt,
  );
  if (asOnDisk?.receipt && (!asOnDisk.isOnDisk || !asOnDisk.request || disagreement(asOnDisk)))
    await restore(session, asOnDisk);
  return {
    kind: 'already-approved',
    name: approval.name,
    superseded: await supersede(session, settledBy(facts)),
  };
}

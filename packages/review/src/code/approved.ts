import { blocks, decide, matches, type Receipt, type Review, requireCommit } from '@ship-gate/gate';
import { requireApprovedPlan } from '../plan/plan-file.ts';
import { supersede } from '../round/record.ts';
import type { Scope } from './prepare.ts';
import { blockingFiles, restsOnWorker, type Situation } from './situation.ts';

export interface AlreadyApproved {
  kind: 'already-approved';
  name: string;
  /** The requests about other content that no longer block. */
  superseded: string[];
}

/** On approved content, all that a round has to do is to supersede what still blocks it. */
export async function settleApproved(
  situation: Situation,
  scope: Scope & { dryRun?: boolean },
): Promise<AlreadyApproved | undefined> {
  const approval = scope.anotherRound ? undefined : standingApproval(situation);
  if (!approval || !(await covers(situation, approval.receipt, scope))) return undefined;
  const superseded = await supersede(
    situation.repository,
    scope.dryRun ? [] : blockingFiles(situation),
  );
  return { kind: 'already-approved', name: approval.name, superseded };
}

/** The review that approves both identities, while nothing about this same content is unresolved. */
function standingApproval(situation: Situation): Review | undefined {
  const { facts, content, rounds, inspection } = situation;
  const { subject, reviews } = facts;
  if (reviews.some((review) => blocks(review, subject) && matches(review, subject)))
    return undefined;
  const others = reviews.filter(({ receipt }) =>
    inspection
      ? receipt?.kind === 'review' && !restsOnWorker(situation, receipt)
      : receipt?.kind !== 'override',
  );
  const { approval } = decide({ ...facts, reviews: others });
  if (!approval) return undefined;
  // With no tree on record, a commit matches by fingerprint, which needs git to convert nothing.
  const coversTree = approval.receipt?.tree
    ? approval.receipt.tree === content.tree
    : content.views.git === content.views.disk;
  const isRefusedSince = rounds.some(
    ({ receipt }) =>
      receipt.outcome === 'refused' &&
      receipt.tree === content.tree &&
      receipt.completedAt > (approval.receipt?.completedAt ?? receipt.completedAt),
  );
  return coversTree && !isRefusedSince ? approval : undefined;
}

/** Whether an approval already went as far as the options ask. */
async function covers(
  situation: Situation,
  receipt: Receipt | undefined,
  { base, full, againstPlan }: Scope,
): Promise<boolean> {
  const { repository } = situation;
  const plan =
    againstPlan === undefined ? undefined : await requireApprovedPlan(situation, againstPlan);
  if (plan && receipt?.againstPlan?.sha256 !== plan.sha256) return false;
  if (receipt?.since.kind === 'empty' || !(full || base)) return true;
  return (
    base !== undefined &&
    receipt?.since.kind === 'commit' &&
    receipt.since.commit === (await requireCommit(repository, base))
  );
}

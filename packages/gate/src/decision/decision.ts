import { asFlags, type Fix, makeFix } from '@ship-gate/core';
import { blocks, type Case, completedAt, matches, type Review, verdictOf } from './case.ts';
import { flawsOf } from './conditions.ts';
import {
  type Flaw,
  type Reason,
  type ReasonCode,
  refused,
  unresolved,
  untrusted,
} from './reason.ts';
import { isTrusted, loosensSteps, type Rules } from './rules.ts';

export interface Judgement {
  /** Every reason why the gate is shut. It is open if there is none. */
  reasons: Reason[];
  /** The review that has no flaw, else the override. */
  approval?: Review;
  /** Where there is neither, the review that last refused this content. */
  refusal?: Review;
}

/** The decision, for a working tree, a commit and a push alike. It reads nothing but its argument. */
export function decide(facts: Case): Judgement {
  const { identity, reviews, rules } = facts;
  const matching = reviews
    .filter((review) => matches(review, identity))
    .sort((a, b) => (completedAt(b) ?? 0) - (completedAt(a) ?? 0));
  const refusals = reviews.filter((review) => verdictOf(review, rules.config) === 'refused');
  const refusedLater = laterRefusal(refusals, facts);
  const candidates = matching
    .filter(
      ({ request, receipt }) => receipt?.outcome === 'approved' || request?.status === 'resolved',
    )
    .filter(({ receipt }) => receipt?.kind !== 'override')
    .map((review) => ({ review, flaws: flawsOf(review, facts, refusedLater(review)) }));
  const sound = candidates.filter(({ flaws }) => flaws.length === 0).map(({ review }) => review);
  // Prefer the review of a commit: with it, the hook need not read the working tree.
  const approval = sound.find(({ receipt }) => receipt?.commit) ?? sound[0];
  const blocking = reviews.filter((review) => blocks(review, identity));
  if (approval && blocking.length === 0) return { reasons: [], approval };

  const overrides = matching.filter(({ receipt }) => receipt?.kind === 'override');
  const override = overrides.find(({ receipt }) => isTrusted(receipt, rules));
  if (override) return { reasons: [], approval: override };

  const refusal = approval ? undefined : matching.find((review) => refusals.includes(review));
  const flaws = approval ? [] : (candidates[0]?.flaws ?? [unapproved(refusal, overrides[0])]);
  const fix = reviewFix(facts, refusal === matching[0] ? refusal : undefined);
  const reasons = [...flaws, ...blocking.map(unresolved)].map((flaw) => ({ fix, ...flaw }));
  return { reasons, approval, refusal };
}

// A chain of covered steps can clear these reasons, and no others.
const OPEN_TO_HISTORY: ReasonCode[] = [
  'not-reviewed',
  'signer-untrusted',
  'outside-policy',
  'proof-missing',
];

/** Whether the steps that lead to some content can still change the judgement on it. */
export function leavesItToHistory({ reasons, refusal }: Judgement, rules: Rules): boolean {
  if (refusal || !reasons.every(({ code }) => OPEN_TO_HISTORY.includes(code))) return false;
  return rules.policy !== undefined || (reasons.length > 0 && loosensSteps(rules.config));
}

/** Finds the refusal that came after an approval, in one pass however many there are of both. */
function laterRefusal(
  refusals: readonly Review[],
  { identity }: Case,
): (approval: Review) => Review | undefined {
  // A refusal of unknown time counts as the later one, until a new round supersedes it.
  const timeOf = (review: Review): number =>
    completedAt(review) ??
    (review.request?.status === 'superseded' ? -1 : Number.POSITIVE_INFINITY);
  const contentOf = ({ request, receipt }: Review): string | undefined =>
    receipt?.fingerprint ?? request?.reviewedFingerprint ?? request?.fingerprint;
  const inOrder = refusals.toSorted((a, b) => Math.sign(timeOf(a) - timeOf(b)) || 0);
  const ofSubject = inOrder.filter((review) => matches(review, identity)).slice(-2);
  // A refusal written by hand names only a fingerprint. It counts against the approval of that
  // fingerprint, also where the commit matches that approval only by its tree, as under CRLF.
  const treeless = inOrder.filter(({ receipt }) => !receipt?.tree);
  const ofBytes = new Map(treeless.map((review) => [contentOf(review), review]));
  return (approval) =>
    [...ofSubject, ofBytes.get(contentOf(approval))].findLast(
      (other) =>
        other &&
        other !== approval &&
        timeOf(other) >= (completedAt(approval) ?? Number.POSITIVE_INFINITY),
    );
}

function unapproved(refusal: Review | undefined, override: Review | undefined): Flaw {
  if (refusal) return refused(refusal);
  if (override) return untrusted(override);
  return { code: 'not-reviewed', message: 'no review has approved this content' };
}

function reviewFix(
  { identity, rules: { config, policy } }: Case,
  refusal: Review | undefined,
): Fix {
  const needsPerson =
    (refusal?.receipt?.round ?? 0) >= config.review.maxRounds &&
    refusal?.receipt?.outcome === 'refused';
  const flags = asFlags({ commit: identity.revision, policy: policy?.revision });
  const command = ['ship-gate', 'review', ...flags, ...(needsPerson ? ['--another-round'] : [])];
  return makeFix([command], { needsPerson });
}

import { type Fix, makeFix } from '@ship-gate/core';
import { flawsOf } from './conditions.ts';
import { type Flaw, type Reason, refused, unresolved, untrusted } from './reason.ts';
import { blocks, type Case, completedAt, matches, type Review, verdictOf } from './review.ts';
import { isTrusted, type Rules } from './rules.ts';

export interface Judgement {
  /** Every reason why the gate is shut. It is open if there is none. */
  reasons: Reason[];
  /** The override, or the review that has no flaw. */
  approval?: Review;
}

/** The decision, for a working tree, a commit and a push alike. It reads nothing but its argument. */
export function decide(facts: Case): Judgement {
  const { subject, reviews, rules } = facts;
  const matching = reviews
    .filter((review) => matches(review, subject))
    .sort((a, b) => (completedAt(b) ?? 0) - (completedAt(a) ?? 0));
  // Only the signed part counts: anyone can put a request of the same name beside an override.
  const overrides = matching.filter(
    ({ receipt }) => receipt?.kind === 'override' && matches({ receipt }, subject),
  );
  const override = overrides.find(({ receipt }) => isTrusted(receipt, rules));
  if (override) return { reasons: [], approval: override };

  const candidates = matching
    .filter(({ request }) => request?.status === 'resolved')
    .map((review) => ({ review, flaws: flawsOf(review, facts) }));
  const approval = candidates.find(({ flaws }) => flaws.length === 0)?.review;
  const flaws = approval ? [] : (candidates[0]?.flaws ?? [unapproved(matching, overrides, rules)]);
  const blocking = reviews.filter((review) => blocks(review, subject));
  // On approved content, a round only supersedes refusals of other content, and needs nobody.
  const binding = blocking.filter((review) => !approval || matches(review, subject));
  const fix = reviewFix(binding, rules);
  const reasons = [...flaws, ...blocking.map(unresolved)].map((flaw) => ({ fix, ...flaw }));
  return { reasons, approval };
}

function unapproved(matching: Review[], [override]: Review[], { config }: Rules): Flaw {
  const refusal = matching.find((review) => verdictOf(review, config) === 'refused');
  if (refusal) return refused(refusal);
  if (override) return untrusted(override);
  return { code: 'not-reviewed', message: 'no review has approved this content' };
}

function reviewFix(blocking: Review[], { config, policy }: Rules): Fix {
  const needsPerson = blocking.some(
    ({ receipt }) => receipt?.outcome === 'refused' && receipt.round >= config.review.maxRounds,
  );
  const flags = [
    ...(policy ? ['--policy', policy.revision] : []),
    ...(needsPerson ? ['--another-round'] : []),
  ];
  return makeFix([['ship-gate', 'review', ...flags]], { needsPerson });
}

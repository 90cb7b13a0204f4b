import type { Fix } from '@ship-gate/core';
import { quote as shellWord } from 'shlex';
import type { SignedReceipt } from '../records/envelope.ts';
import { openFindings } from '../records/receipt.ts';
import { resultSha256 } from '../records/result.ts';
import { breaches } from './policy.ts';
import type { Reason } from './reason.ts';
import { blocks, completedAt, matches, type Review, type Subject, verdictOf } from './review.ts';
import { isTrusted, type Rules } from './rules.ts';

/** Everything that the decision may look at. */
export interface Case {
  subject: Subject;
  reviews: readonly Review[];
  rules: Rules;
  /** Under a policy, the command agents whose program the subject changes. */
  editedAgents?: readonly string[];
}

export interface Judgement {
  /** Every reason why the gate is shut. It is open if there is none. */
  reasons: Reason[];
  /** The override, or the review that passes rules 2 to 6. */
  approval?: Review;
}

type Flaw = Omit<Reason, 'fix'> & { fix?: Fix };

/** The decision, for a working tree, a commit and a push alike. It reads nothing but its argument. */
export function decide(facts: Case): Judgement {
  const { subject, reviews, rules } = facts;
  const matching = reviews
    .filter((review) => matches(review, subject))
    .sort((a, b) => (completedAt(b) ?? 0) - (completedAt(a) ?? 0));
  const override = matching.find(
    ({ receipt }) => receipt?.kind === 'override' && isTrusted(receipt, rules),
  );
  if (override) return { reasons: [], approval: override };

  const candidates = matching
    .filter(({ request }) => request?.status === 'resolved')
    .map((review) => ({ review, flaws: flawsOf(review, facts) }));
  const best = candidates.find(({ flaws }) => flaws.length === 0) ?? candidates[0];
  const blocking = reviews.filter((review) => blocks(review, subject));
  const flaws = [...(best?.flaws ?? [unapproved(matching, rules)]), ...blocking.map(unresolved)];
  const fix = reviewFix(blocking, rules);
  return {
    reasons: flaws.map((flaw) => ({ fix, ...flaw })),
    approval: best?.flaws.length === 0 ? best.review : undefined,
  };
}

function flawsOf(review: Review, facts: Case): Flaw[] {
  const rules = [
    sameContent,
    notRefusedLater,
    hasResult,
    isProven,
    isApproval,
    passedProof,
    keepsPolicy,
  ];
  return rules.flatMap((rule) => rule(review, facts) ?? []);
}

function sameContent({ file, request, receipt }: Review): Flaw | undefined {
  const reviewed = request?.reviewedFingerprint;
  const flaw = (what: string): Flaw => ({
    code: 'fingerprint-mismatch',
    message: `${file} ${what}`,
  });
  if (reviewed === undefined) return flaw('has no Reviewed-Fingerprint line');
  if (reviewed !== (request?.fingerprint ?? reviewed)) {
    return flaw('has a Reviewed-Fingerprint that is not its Fingerprint');
  }
  if (reviewed !== (receipt?.fingerprint ?? reviewed)) {
    return flaw('has a Reviewed-Fingerprint that is not the one in its receipt');
  }
  return undefined;
}

function notRefusedLater(review: Review, { subject, reviews, rules }: Case): Flaw | undefined {
  const approvedAt = completedAt(review) ?? Number.POSITIVE_INFINITY;
  const reviewed = { fingerprint: review.request?.reviewedFingerprint };
  const refusal = reviews.find((other) => {
    if (other === review || !(matches(other, subject) || matches(other, reviewed))) return false;
    if (verdictOf(other, rules.config) !== 'refused') return false;
    // A refusal of unknown time counts as the later one, until a new round supersedes it.
    const refusedAt = completedAt(other);
    return refusedAt === undefined
      ? other.request?.status !== 'superseded'
      : refusedAt >= approvedAt;
  });
  const message = `review ${refusal?.name} refused this content after ${review.name} approved it`;
  return refusal && { code: 'refused-later', message };
}

function hasResult({ file, result }: Review): Flaw | undefined {
  return 'problem' in result
    ? { code: 'result-missing', message: `${file} ${result.problem}` }
    : undefined;
}

function isProven(
  { name, file, request, receipt, result, job }: Review,
  { rules }: Case,
): Flaw | undefined {
  const flaw = (message: string): Flaw => ({ code: 'job-unproven', message });
  if (request?.job === undefined)
    return flaw(`${file} has no Codex-Job line, and pasted text is no evidence`);
  if (!receipt) {
    if (rules.policy)
      return flaw(`${file} has no receipt, and a policy accepts only signed reviews`);
    if (job && 'completedAt' in job) return undefined;
    return flaw(`${file} has no receipt. ${job?.problem}`);
  }
  if (!receipt.signer) return flaw(`the receipt of ${name} was changed after it was signed`);
  if (!isTrusted(receipt, rules)) return untrusted(name, receipt);
  if (receipt.job?.toLowerCase() !== request.job)
    return flaw(`${file} names another job than its receipt`);
  if ('text' in result && receipt.resultSha256 !== resultSha256(result.text)) {
    return flaw(`${request.result} is not the answer that the reviewer gave`);
  }
  return undefined;
}

function isApproval(review: Review, { rules }: Case): Flaw | undefined {
  const verdict = verdictOf(review, rules.config);
  if (verdict === 'approved') return undefined;
  if (verdict === 'refused') return refused(review);
  return { code: 'not-approved', message: `review ${review.name} has no answer that approves` };
}

function passedProof({ name, file, receipt }: Review, { rules }: Case): Flaw | undefined {
  const { proof } = rules.config;
  if (proof === undefined || receipt?.proof === proof) return undefined;
  const message = `the proof (${proof}) has not passed on the content of review ${name}`;
  if (receipt || rules.policy) return { code: 'proof-missing', message };
  const fix = { command: `ship-gate consume ${shellWord(file)}`, needsPerson: false };
  return { code: 'proof-missing', message, fix };
}

function keepsPolicy({ name, receipt }: Review, { rules, editedAgents }: Case): Flaw | undefined {
  if (!rules.policy || !receipt) return undefined;
  const found = breaches(receipt.reliesOn, rules.config, editedAgents);
  const message = `${rules.policy.revision} does not accept review ${name}: ${found.join('; ')}`;
  return found.length > 0 ? { code: 'outside-policy', message } : undefined;
}

function unapproved(matching: readonly Review[], rules: Rules): Flaw {
  const refusal = matching.find((review) => verdictOf(review, rules.config) === 'refused');
  if (refusal) return refused(refusal);
  const override = matching.find(({ receipt }) => receipt?.kind === 'override');
  if (override?.receipt) return untrusted(override.name, override.receipt);
  return { code: 'not-reviewed', message: 'no review has approved this content' };
}

function refused({ name, receipt }: Review): Flaw {
  const ids = receipt ? openFindings(receipt).map(({ id }) => id) : [];
  const next = ids.length > 0 ? `fix or answer ${ids.join(', ')}` : 'fix what it found';
  return { code: 'not-approved', message: `review ${name} refused this content: ${next} first` };
}

function untrusted(name: string, { signer }: SignedReceipt): Flaw {
  const message = `${name} is signed by ${signer ?? 'nobody'}, which is not under signers. Someone who is listed must review it`;
  return { code: 'signer-untrusted', message };
}

function unresolved({ file, request }: Review): Flaw {
  const status = request?.status;
  const state =
    status === undefined
      ? 'has no answer yet'
      : status === 'open'
        ? 'is still open'
        : `has the unknown status "${status}"`;
  return { code: 'unresolved-request', message: `${file} ${state}` };
}

function reviewFix(blocking: readonly Review[], { config, policy }: Rules): Fix {
  const needsPerson = blocking.some(
    ({ receipt }) => receipt?.outcome === 'refused' && receipt.round >= config.review.maxRounds,
  );
  const flags = [
    ...(policy ? ['--policy', shellWord(policy.revision)] : []),
    ...(needsPerson ? ['--another-round'] : []),
  ];
  return { command: ['ship-gate review', ...flags].join(' '), needsPerson };
}

import { asFlags, shipGateFix } from '@ship-gate/core';
import { outcomeOf } from '../records/outcome.ts';
import { resultSha256 } from '../records/result.ts';
import { type Case, type Review, verdictOf } from './case.ts';
import { breaches } from './policy.ts';
import { type Flaw, refused, unresolved, untrusted } from './reason.ts';
import { isTrusted } from './rules.ts';

/** Why a review that matches the subject, and claims to approve it, does not open the gate. */
export function flawsOf(review: Review, facts: Case, laterRefusal: Review | undefined): Flaw[] {
  return [
    laterRefusal && refusedLater(review, laterRefusal),
    ...(review.receipt
      ? [isSigned(review, facts) ?? disagreement(review)]
      : [namesOneContent(review), hasResult(review), isProven(review, facts)]),
    isApproval(review, facts),
    passedProof(review, facts),
    keepsPolicy(review, facts),
  ].filter((flaw) => flaw !== undefined);
}

/** How the request or the result on disk differs from what the receipt says of them. */
export function disagreement(review: Review): Flaw | undefined {
  const { name, file, request, receipt, result } = review;
  const flaw = (message: string): Flaw => ({ code: 'job-unproven', message });
  const mismatch = namesOneContent(review);
  if (mismatch) return mismatch;
  if (request && request.job !== receipt?.job?.toLowerCase()) {
    return flaw(`${file} names another job than its receipt`);
  }
  if (result && 'text' in result && receipt?.resultSha256 !== resultSha256(result.text)) {
    return flaw(`the result of ${name} is not the answer that the reviewer gave`);
  }
  return request && request.status !== 'resolved' ? unresolved(review) : undefined;
}

function namesOneContent({ file, request, receipt }: Review): Flaw | undefined {
  if (!request) return undefined;
  const reviewed = request.reviewedFingerprint;
  const flaw = (what: string): Flaw => ({
    code: 'fingerprint-mismatch',
    message: `${file} has ${what}`,
  });
  if (reviewed === undefined) return flaw('no Reviewed-Fingerprint line');
  if (reviewed !== (request.fingerprint ?? reviewed)) {
    return flaw('a Reviewed-Fingerprint that is not its Fingerprint');
  }
  if (receipt && reviewed !== receipt.fingerprint) {
    return flaw('a Reviewed-Fingerprint that is not the one in its receipt');
  }
  return undefined;
}

function refusedLater({ name }: Review, refusal: Review): Flaw {
  const message = `review ${refusal.name} refused this content after ${name} approved it`;
  return { code: 'refused-later', message };
}

function isSigned(review: Review, { rules }: Case): Flaw | undefined {
  const { name, receipt } = review;
  if (receipt?.signer) return isTrusted(receipt, rules) ? undefined : untrusted(review);
  return {
    code: 'job-unproven',
    message: `the receipt of ${name} was changed after it was signed`,
  };
}

function hasResult({ file, result }: Review): Flaw | undefined {
  if (result && 'text' in result) return undefined;
  return { code: 'result-missing', message: `${file} ${result?.problem}` };
}

function isProven({ file, request, job }: Review, { rules }: Case): Flaw | undefined {
  const flaw = (why: string): Flaw => ({ code: 'job-unproven', message: `${file} ${why}` });
  if (!request?.job) return flaw('has no Codex-Job line, and pasted text is no evidence');
  if (rules.policy) return flaw('has no receipt, and a policy accepts only signed reviews');
  return job && 'completedAt' in job ? undefined : flaw(`has no receipt. ${job?.problem}`);
}

function isApproval(review: Review, { rules: { config, policy } }: Case): Flaw | undefined {
  const { name, file, receipt, result } = review;
  const verdict = verdictOf(review, config);
  const text = result && 'text' in result ? result.text : undefined;
  // A missing result has a reason of its own.
  if (verdict === 'approved' || (verdict === 'unusable' && text === undefined)) return undefined;
  if (verdict === 'unusable') {
    return { code: 'not-approved', message: `review ${name} has no answer that approves` };
  }
  // An answer with no verdict was consumed as open, and then someone edited the status to resolved.
  // The receipt still says refused, until `consume` signs it again.
  const now = {
    blockOn: config.review.blockOn,
    earlier: receipt?.earlier ?? [],
    status: 'resolved',
  };
  const isSame = text !== undefined && receipt?.resultSha256 === resultSha256(text);
  if (policy || !isSame || outcomeOf(text, now).kind !== 'approved') return refused(review);
  const message = `${file} says resolved, but was signed as a refusal`;
  return { code: 'not-approved', message, fix: shipGateFix('consume', file) };
}

function passedProof({ name, receipt }: Review, { rules }: Case): Flaw | undefined {
  const { proof } = rules.config;
  if (proof === undefined || receipt?.proof === proof) return undefined;
  const message = `the proof (${proof}) has not passed on the content of review ${name}`;
  return { code: 'proof-missing', message };
}

function keepsPolicy(review: Review, { identity, rules, editedAgents }: Case): Flaw | undefined {
  const { name, receipt, startsOutside } = review;
  if (!rules.policy || !receipt) return undefined;
  const found = breaches(receipt.reliesOn, rules.config, editedAgents);
  if (startsOutside) found.push('it starts at a commit from another history');
  if (found.length === 0) return undefined;
  const message = `${rules.policy.revision} does not accept review ${name}: ${found.join('; ')}`;
  const flaw: Flaw = { code: 'outside-policy', message };
  // The fix names the policy by its id. In a fork's clone, `origin/main` is the fork's own branch.
  const flags = asFlags({ commit: identity.revision, policy: rules.policy.commit });
  return startsOutside ? { ...flaw, fix: shipGateFix('review', ...flags) } : flaw;
}

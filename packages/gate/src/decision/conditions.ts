import { type Fix, shipGateFix } from '@ship-gate/core';
import { resultSha256 } from '../records/result.ts';
import { breaches } from './policy.ts';
import { type Flaw, refused, untrusted } from './reason.ts';
import { type Case, completedAt, matches, type Review, verdictOf } from './review.ts';
import { isTrusted } from './rules.ts';

/** Why a resolved review that matches the subject does not open the gate. */
export function flawsOf(review: Review, facts: Case): Flaw[] {
  const conditions = [
    namesOneContent,
    notRefusedLater,
    hasResult,
    isProven,
    isApproval,
    passedProof,
    keepsPolicy,
  ];
  return conditions.flatMap((condition) => condition(review, facts) ?? []);
}

function namesOneContent({ file, request, receipt }: Review): Flaw | undefined {
  const reviewed = request?.reviewedFingerprint;
  const flaw = (what: string): Flaw => ({
    code: 'fingerprint-mismatch',
    message: `${file} has ${what}`,
  });
  if (reviewed === undefined) return flaw('no Reviewed-Fingerprint line');
  if (reviewed !== (request?.fingerprint ?? reviewed)) {
    return flaw('a Reviewed-Fingerprint that is not its Fingerprint');
  }
  if (receipt && reviewed !== receipt.fingerprint) {
    return flaw('a Reviewed-Fingerprint that is not the one in its receipt');
  }
  return undefined;
}

function notRefusedLater(review: Review, { subject, reviews, rules }: Case): Flaw | undefined {
  const approvedAt = completedAt(review) ?? Number.POSITIVE_INFINITY;
  const reviewed = { fingerprint: review.request?.reviewedFingerprint };
  const refusal = reviews.find((other) => {
    if (other === review || !(matches(other, subject) || matches(other, reviewed))) return false;
    const refusedAt = completedAt(other);
    // A refusal of unknown time counts as the later one, until a new round supersedes it.
    const isLater =
      refusedAt === undefined ? other.request?.status !== 'superseded' : refusedAt >= approvedAt;
    return isLater && verdictOf(other, rules.config) === 'refused';
  });
  if (!refusal) return undefined;
  const message = `review ${refusal.name} refused this content after ${review.name} approved it`;
  return { code: 'refused-later', message };
}

function hasResult({ file, result }: Review): Flaw | undefined {
  if ('text' in result) return undefined;
  return { code: 'result-missing', message: `${file} ${result.problem}` };
}

function isProven(review: Review, { rules }: Case): Flaw | undefined {
  const { name, file, request, receipt, result, job } = review;
  const flaw = (message: string): Flaw => ({ code: 'job-unproven', message });
  if (!request?.job) return flaw(`${file} has no Codex-Job line, and pasted text is no evidence`);
  if (!receipt) {
    if (rules.policy)
      return flaw(`${file} has no receipt, and a policy accepts only signed reviews`);
    return job && 'completedAt' in job
      ? undefined
      : flaw(`${file} has no receipt. ${job?.problem}`);
  }
  if (!receipt.signer) return flaw(`the receipt of ${name} was changed after it was signed`);
  if (!isTrusted(receipt, rules)) return untrusted(review);
  if (receipt.job?.toLowerCase() !== request.job) {
    return flaw(`${file} names another job than its receipt`);
  }
  if ('text' in result && receipt.resultSha256 !== resultSha256(result.text)) {
    return flaw(`${request.result} is not the answer that the reviewer gave`);
  }
  return undefined;
}

function isApproval(review: Review, { rules: { config, policy } }: Case): Flaw | undefined {
  const { name, file, receipt, result } = review;
  const verdict = verdictOf(review, config);
  if (verdict === 'approved') return undefined;
  if (verdict === 'unusable') {
    // A missing result has a reason of its own.
    if ('problem' in result) return undefined;
    return { code: 'not-approved', message: `review ${name} has no answer that approves` };
  }
  // The status line has turned the answer around since, and nobody has signed that.
  const resigned = receipt && { ...review, receipt: { ...receipt, outcome: 'approved' as const } };
  if (policy || !resigned || verdictOf(resigned, config) !== 'approved') return refused(review);
  const message = `${file} says resolved, but was signed as a refusal`;
  return { code: 'not-approved', message, fix: consumeFix(file) };
}

function passedProof({ name, file, receipt }: Review, { rules }: Case): Flaw | undefined {
  const { proof } = rules.config;
  if (proof === undefined || receipt?.proof === proof) return undefined;
  const message = `the proof (${proof}) has not passed on the content of review ${name}`;
  const flaw: Flaw = { code: 'proof-missing', message };
  return receipt || rules.policy ? flaw : { ...flaw, fix: consumeFix(file) };
}

function keepsPolicy(review: Review, { rules, editedAgents }: Case): Flaw | undefined {
  const { name, receipt, startsOutside } = review;
  if (!rules.policy || !receipt) return undefined;
  const found = breaches(receipt.reliesOn, rules.config, editedAgents);
  if (startsOutside) found.push('it starts at a commit from another history');
  if (found.length === 0) return undefined;
  const message = `${rules.policy.revision} does not accept review ${name}: ${found.join('; ')}`;
  const flaw: Flaw = { code: 'outside-policy', message };
  // In a fork's clone, the policy's name means the fork's own branch.
  const fix = shipGateFix('review', '--policy', rules.policy.commit);
  return startsOutside ? { ...flaw, fix } : flaw;
}

function consumeFix(file: string): Fix {
  return shipGateFix('consume', file);
}

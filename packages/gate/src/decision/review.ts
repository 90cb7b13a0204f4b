import type { Config } from '../config/config.ts';
import type { SignedReceipt } from '../records/envelope.ts';
import { outcomeOf } from '../records/outcome.ts';
import type { Heading } from '../records/receipt.ts';
import { isUnresolved, namesBranch, type Request } from '../records/request.ts';
import { resultSha256 } from '../records/result.ts';
import type { Result } from '../records/result-file.ts';
import type { Rules } from './rules.ts';

/** Everything that the decision may look at. */
export interface Case {
  subject: Subject;
  reviews: readonly Review[];
  rules: Rules;
  /** Under a policy, the command agents whose program the subject changes. */
  editedAgents?: readonly string[];
}

/** What is about to ship. A working tree has no `tree`; a commit's fingerprint is taken on need. */
export interface Subject {
  fingerprint?: string;
  tree?: string;
  branch?: string;
}

/** One review's records, with all the evidence that the decision needs. */
export interface Review {
  name: string;
  file: string;
  request?: Request;
  receipt?: SignedReceipt;
  result: Result;
  /** What Codex's own records say. Looked up only where there is no receipt. */
  job?: { completedAt: string } | { problem: string };
  /** Under a policy: its chain of bases starts at a commit that the policy's branch never had. */
  startsOutside?: boolean;
}

interface Claims {
  request?: Request;
  receipt?: Heading;
}

/** Whether any of a review's records is about the subject. To approve it, all must be. */
export function matches({ request, receipt }: Claims, { fingerprint, tree }: Subject): boolean {
  if (receipt?.plan !== undefined) return false;
  if (tree && receipt?.tree) return receipt.tree === tree;
  if (fingerprint === undefined) return false;
  return (
    receipt?.fingerprint === fingerprint ||
    request?.fingerprint === fingerprint ||
    request?.reviewedFingerprint === fingerprint
  );
}

/** Whether this is an unresolved request about this content, on this branch, or on no branch. */
export function blocks(review: Claims, subject: Subject): boolean {
  const { request } = review;
  if (!request || !isUnresolved(request)) return false;
  if (request.branch === undefined || matches(review, subject)) return true;
  return subject.branch !== undefined && namesBranch(request, subject.branch);
}

/** What a review's answer amounts to under `config`. */
export function verdictOf(
  { request, receipt, result }: Review,
  config: Config,
): 'approved' | 'refused' | 'unusable' {
  // No edit to the result, the status line or the config undoes a signed refusal.
  if (receipt?.outcome === 'refused') return 'refused';
  if (!('text' in result)) return 'unusable';
  if (receipt && receipt.resultSha256 !== resultSha256(result.text)) return 'unusable';
  const { blockOn } = config.review;
  return outcomeOf(result.text, {
    blockOn,
    earlier: receipt?.earlier ?? [],
    status: request?.status,
  }).kind;
}

/** When the review completed, if anything proves it. */
export function completedAt({ receipt, job }: Review): number | undefined {
  const time = receipt?.signer
    ? receipt.completedAt
    : job && 'completedAt' in job && job.completedAt;
  return time ? Date.parse(time) : undefined;
}

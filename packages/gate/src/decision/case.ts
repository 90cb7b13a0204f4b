import type { Config } from '../config/config.ts';
import type { SignedReceipt } from '../records/envelope.ts';
import { outcomeOf } from '../records/outcome.ts';
import { type Heading, openFindings } from '../records/receipt.ts';
import { isUnresolved, namesBranch, type Request } from '../records/request.ts';
import type { Result } from '../records/result-file.ts';
import { isBlocking } from '../records/severity.ts';
import type { Rules } from './rules.ts';

/** Everything that the decision may look at. */
export interface Case {
  identity: Identity;
  reviews: readonly Review[];
  rules: Rules;
  /** Under a policy, the command agents whose program the subject changes. */
  editedAgents?: readonly string[];
}

/** The ids by which a record names a working tree or a commit. */
export interface Identity {
  /** For a commit, set only where some record names no tree. It costs a listing of every file. */
  fingerprint?: string;
  /** For a working tree, the tree of its raw bytes. */
  tree?: string;
  /** The digest of the code in `.ai/`. */
  aiCode: string;
  branch?: string;
  /** Set for a commit: what a fix calls it. */
  revision?: string;
}

/** One review's records, with all the evidence that the decision needs. */
export interface Review {
  name: string;
  file: string;
  request?: Request;
  receipt?: SignedReceipt;
  /** Beside a receipt, only the result that lies on disk. */
  result?: Result;
  /** What Codex's own records say. Looked up only where there is no receipt. */
  job?: { completedAt: string } | { problem: string };
  /** Under a policy: its chain of bases starts at a commit that the policy's branch never had. */
  startsOutside?: boolean;
  isOnDisk?: boolean;
  isCommitted?: boolean;
}

interface Claims {
  request?: Request;
  receipt?: Heading;
}

/** Whether a review is about this content. Where there is a receipt, that alone says so. */
export function matches({ request, receipt }: Claims, identity: Identity): boolean {
  const { fingerprint, tree, aiCode, revision } = identity;
  if (!receipt) {
    const named = [request?.fingerprint, request?.reviewedFingerprint];
    return fingerprint !== undefined && named.includes(fingerprint);
  }
  if (receipt.plan !== undefined) return false;
  // A receipt of format 1 says nothing of the code in `.ai/`.
  const { git, disk } = receipt.aiCode ?? { git: aiCode, disk: aiCode };
  if (receipt.tree !== undefined && receipt.tree === tree && git === aiCode) return true;
  if (receipt.tree !== undefined && revision !== undefined) return false;
  return receipt.fingerprint === fingerprint && disk === aiCode;
}

/** Whether this is an unsigned, unresolved request about this content, this branch or no branch. */
export function blocks(review: Claims, identity: Identity): boolean {
  const { request, receipt } = review;
  if (receipt || !request || !isUnresolved(request)) return false;
  if (request.branch === undefined || matches(review, identity)) return true;
  return identity.branch !== undefined && namesBranch(request, identity.branch);
}

/** What a review amounts to under `config`. */
export function verdictOf(
  { request, receipt, result }: Pick<Review, 'request' | 'receipt' | 'result'>,
  { review: { blockOn } }: Config,
): 'approved' | 'refused' | 'unusable' {
  if (receipt?.outcome === 'overridden') return 'unusable';
  if (receipt) {
    const isBlocked = openFindings(receipt).some((finding) => isBlocking(finding, blockOn));
    return isBlocked ? 'refused' : receipt.outcome;
  }
  if (!result || !('text' in result)) return 'unusable';
  return outcomeOf(result.text, { blockOn, earlier: [], status: request?.status }).kind;
}

/** When the review completed, if anything proves it. */
export function completedAt({ receipt, job }: Review): number | undefined {
  const time = receipt?.signer
    ? receipt.completedAt
    : job && 'completedAt' in job && job.completedAt;
  return time ? Date.parse(time) : undefined;
}

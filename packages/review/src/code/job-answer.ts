import { posix } from 'node:path';
import { ShipGateError, shipGateFix } from '@ship-gate/core';
import {
  type Finding,
  findSigningKey,
  loadResult,
  outcomeOf,
  proveJob,
  type Receipt,
  type ReviewRecord,
  resultSha256,
} from '@ship-gate/gate';
import { namedIn } from '../diff/diff.ts';
import { requireVerdict, type Verdict } from '../round/call.ts';
import { highestFinding } from '../round/lineage.ts';
import { answerClaims } from '../round/record.ts';
import { DETACHED, parseBase } from '../round/request-text.ts';
import { chooseReviewer } from '../round/reviewer.ts';
import { withDiff } from './base.ts';
import { codeLineage } from './code-lineage.ts';
import { draftReceipt } from './receipt.ts';
import type { Situation } from './situation.ts';
import { EMPTY_TREE, relianceOf, type Start, startAtBase } from './starts.ts';
import { unfinishedRounds } from './unfinished.ts';

export interface JobChoice {
  /** A job of the Codex plugin, or a Codex thread. Default: the request's `Codex-Job`. */
  job?: string;
  /** Decides only an answer that is prose with no verdict. */
  status?: 'resolved' | 'open';
  /** Who wrote the change. Default: the agent that we run under. */
  author?: string;
}

export interface JobAnswer {
  /** It has no tree and no proof yet, unless it was signed before. */
  receipt: Receipt;
  result: string;
  /** Where the result is already on file. */
  resultFile: string | undefined;
}

/** A request, and the job that is said to answer it. */
interface Claim extends Omit<JobChoice, 'status'> {
  record: ReviewRecord;
  job: string;
  fingerprint: string;
  status: string | undefined;
  /** The result on file. */
  result: string | undefined;
}

const UNKNOWN: Start = { ...EMPTY_TREE, base: { kind: 'unknown' }, since: { kind: 'unknown' } };

/** What a job answered to a request, as Codex's own records or our own receipt prove it. */
export async function readJobAnswer(
  situation: Situation,
  record: ReviewRecord,
  choice: JobChoice,
): Promise<JobAnswer> {
  const claim = await readClaim(situation, record, choice);
  const answer = fromOwnReceipt(situation, claim) ?? (await fromCodex(situation, claim));
  return { ...answer, resultFile: claim.result === undefined ? undefined : record.request?.result };
}

async function readClaim(
  { repository }: Situation,
  record: ReviewRecord,
  choice: JobChoice,
): Promise<Claim> {
  const { file, request, receipt } = record;
  const refuse = (why: string): never => {
    throw new ShipGateError('bad-request', `${file} ${why}.`);
  };
  const fingerprint = request?.fingerprint ?? request?.reviewedFingerprint ?? '';
  if (!/^[0-9a-f]{64}$/.test(fingerprint)) refuse('has no Fingerprint of 64 hex digits');
  const job =
    choice.job?.toLowerCase() ??
    request?.job ??
    refuse('names no Codex-Job. Give the id with --job');
  // A second answer must not wipe the first off the record.
  if (receipt && (receipt.open().job !== job || receipt.fingerprint !== fingerprint)) {
    refuse(`was already answered by job ${receipt.open().job}. Another job needs a new request`);
  }
  const onFile =
    request?.job === job && (await loadResult(repository, { workingTree: true }, record));
  const result = onFile && 'text' in onFile ? onFile.text : undefined;
  return {
    record,
    job,
    fingerprint,
    result,
    status: choice.status ?? request?.status,
    author: choice.author,
  };
}

// Codex may have deleted the job since we saw it complete.
function fromOwnReceipt(
  situation: Situation,
  claim: Claim,
): Omit<JobAnswer, 'resultFile'> | undefined {
  const { record, job, result } = claim;
  const signed = record.receipt?.open();
  if (!signed?.signer || signed.signer !== findSigningKey()?.publicKey) return undefined;
  if (result === undefined || signed.resultSha256 !== resultSha256(result)) return undefined;
  const { model, tokens, earlier, findings, lastFinding } = signed;
  const call = { job, result, model, tokens, verdict: judge(situation, claim, result, earlier) };
  return { receipt: { ...signed, ...answerClaims(call, lastFinding - findings.length) }, result };
}

async function fromCodex(
  situation: Situation,
  claim: Claim,
): Promise<Omit<JobAnswer, 'resultFile'>> {
  const { repository, rules, content } = situation;
  const { record, job, fingerprint } = claim;
  const turn = proveJob({
    ...claim,
    root: repository.root,
    requestFile: posix.basename(record.file),
  });
  const { answer: result, model, effort, completedAt, startedAt = completedAt } = turn;
  const roles = chooseReviewer(rules.config, { reviewer: 'codex', author: claim.author });
  const reviewer = { ...roles.reviewer, model, effort };

  const others = situation.rounds.filter(({ name }) => name !== record.name);
  const start = (await startAtBase(situation, parseBase(record.request?.base, others))) ?? UNKNOWN;
  const canDiff = fingerprint === content.fingerprint && start !== UNKNOWN;
  const diff = canDiff ? (await withDiff(situation, start)).diff : undefined;
  const named = diff ? namedIn(diff) : [];
  const written = record.request?.branch ?? situation.branch;
  const branch = written === DETACHED ? undefined : written;
  const rounds = others.filter(({ receipt }) => receipt.completedAt < completedAt);
  const unfinished = diff ? await unfinishedRounds({ ...situation, rounds }, diff) : [];
  const behind = [...start.behind, ...unfinished];
  const lineage = codeLineage({ rules, rounds, branch, content: { fingerprint } }, behind);
  const verdict = judge(situation, claim, result, lineage.earlier);
  const lastFinding = Math.max(lineage.lastFinding, highestFinding(others));

  const receipt: Receipt = {
    ...(await draftReceipt(situation, { ...start, diff }, lineage, verdict.found)),
    ...answerClaims({ job, result, verdict, model, tokens: undefined }, lastFinding),
    kind: 'review',
    fingerprint,
    tree: undefined,
    branch,
    reliesOn: relianceOf(start, reviewer, named),
    named,
    reviewer,
    author: roles.author,
    startedAt: new Date(startedAt).toISOString(),
    completedAt,
  };
  return { receipt, result };
}

function judge(
  { rules }: Situation,
  { record, job, status }: Claim,
  result: string,
  earlier: readonly Finding[],
): Verdict {
  const { blockOn } = rules.config.review;
  const verdict = requireVerdict(outcomeOf(result, { blockOn, earlier, status }));
  if (!verdict.byStatus || status === 'resolved' || status === 'open') return verdict;
  const message =
    'The answer gives no verdict. Read it, and give --status resolved or --status open.';
  throw new ShipGateError('no-verdict', `${message}\n${verdict.summary}`, {
    fix: shipGateFix('consume', record.file, '--job', job, '--status', 'open'),
  });
}

import { posix } from 'node:path';
import { ShipGateError, shipGateFix } from '@ship-gate/core';
import { proveJob } from '@ship-gate/gate/jobs';
import {
  type Finding,
  findSigningKey,
  loadResult,
  outcomeOf,
  type Receipt,
  type ReviewRecord,
  resultSha256,
} from '@ship-gate/gate/records';
import { loadStandards, type Standards } from '../context/standards.ts';
import { namedIn } from '../diff/diff.ts';
import { type History, inherit, lastAuthor } from '../history/history.ts';
import { readHistory } from '../history/read-history.ts';
import { requireVerdict, type UsableOutcome } from '../round/call.ts';
import { EMPTY_TREE, type LoadedBase, loadBase, withDiff } from '../round/change.ts';
import { workOf } from '../round/prepare.ts';
import { answerClaims, inheritedClaims, subjectClaims } from '../round/record.ts';
import { relianceOf } from '../round/reliance.ts';
import { DETACHED, parseBase, renderAiCode } from '../round/request-text.ts';
import { asReviewer, chooseReviewer } from '../round/reviewer.ts';
import type { Session } from '../round/session.ts';
import type { Subject } from '../subject/subject.ts';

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
interface Answering extends Omit<JobChoice, 'status'> {
  record: ReviewRecord;
  job: string;
  fingerprint: string;
  status: string | undefined;
  /** The result on file. */
  result: string | undefined;
}

const UNKNOWN: LoadedBase = {
  ...EMPTY_TREE,
  base: { kind: 'unknown' },
  since: { kind: 'unknown' },
};

/** What a job answered to a request, as Codex's own records or our own receipt prove it. */
export async function readJobAnswer(
  session: Session,
  subject: Subject,
  record: ReviewRecord,
  choice: JobChoice,
): Promise<JobAnswer> {
  const claim = await readClaim(session, record, choice);
  const now = await readHistory(session, subject);
  const standards = await loadStandards(session, now);
  const judged = { ...session, standards };
  const answer = fromOwnReceipt(judged, claim) ?? (await fromCodex(judged, subject, now, claim));
  return { ...answer, resultFile: claim.result === undefined ? undefined : record.request?.result };
}

async function readClaim(
  { store }: Session,
  record: ReviewRecord,
  choice: JobChoice,
): Promise<Answering> {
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
  const onFile = request?.job === job && (await loadResult(store, record));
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
  session: Session & { standards: Standards },
  claim: Answering,
): Omit<JobAnswer, 'resultFile'> | undefined {
  const { record, job, result } = claim;
  const signed = record.receipt?.open();
  if (!signed?.signer || signed.signer !== findSigningKey()?.publicKey) return undefined;
  if (result === undefined || signed.resultSha256 !== resultSha256(result)) return undefined;
  const { model, tokens, findings, lastFinding } = signed;
  const { earlier } =
    session.rounds.find(({ receipt }) => receipt === record.receipt)?.whole() ?? signed;
  const call = { job, result, model, tokens, verdict: judge(session, claim, result, earlier) };
  return { receipt: { ...signed, ...answerClaims(call, lastFinding - findings.length) }, result };
}

async function fromCodex(
  session: Session & { standards: Standards },
  subject: Subject,
  now: History,
  claim: Answering,
): Promise<Omit<JobAnswer, 'resultFile'>> {
  const { repository, rules } = session;
  const { record, job, fingerprint } = claim;
  const turn = proveJob({
    ...claim,
    root: repository.root,
    requestFile: posix.basename(record.file),
  });
  const { answer, model, effort, completedAt, startedAt = completedAt } = turn;
  const written = record.request?.branch ?? subject.identity.branch;
  const branch = written === DETACHED ? undefined : written;
  const isCurrent = fingerprint === subject.fingerprint;
  // The job knew of no round that came after it.
  const history = {
    ...now,
    rounds: now.rounds.filter(
      ({ receipt }) => receipt !== record.receipt && receipt.completedAt < completedAt,
    ),
    ...(!isCurrent && { identities: [{ fingerprint, aiCode: '' }], unmerged: [] }),
    ...(branch !== subject.identity.branch && { branches: branch === undefined ? [] : [branch] }),
  };
  const roles = chooseReviewer(rules.config, {
    reviewer: 'codex',
    author: claim.author,
    lastAuthor: lastAuthor(history),
  });
  const reviewer = asReviewer({ kind: 'codex', name: 'codex' }, roles.author, { model, effort });

  const loaded = await loadBase(session, now, {
    base: parseBase(record.request?.base, now.rounds),
  });
  const chosen = loaded && isCurrent ? await withDiff(session, loaded, subject) : undefined;
  const named = chosen ? namedIn(chosen.diff) : [];
  const base = loaded ?? UNKNOWN;
  // A result that is already on file is the user's own, and the receipt has to match it.
  const result = claim.result === undefined ? session.masks.prose(answer) : answer;
  const lineage = inherit(history, base.round, chosen && workOf(chosen));
  const verdict = judge(session, claim, result, lineage.earlier);
  const sawAiCode = record.request?.aiCode === renderAiCode(subject.aiCode);

  const receipt: Receipt = {
    ...inheritedClaims(session, lineage),
    ...subjectClaims(subject, base, now.mergeBase),
    ...answerClaims({ job, result, verdict, model, tokens: undefined }, lineage.lastFinding),
    kind: 'review',
    fingerprint,
    tree: undefined,
    aiCode: sawAiCode ? subject.aiCode : { disk: '', git: '' },
    branch,
    reliesOn: relianceOf(base.reliesOn, [reviewer], named),
    named,
    reviewer,
    author: roles.author,
    startedAt: new Date(startedAt).toISOString(),
    completedAt,
  };
  return { receipt, result };
}

function judge(
  { standards: { blockOn } }: { standards: Standards },
  { record, job, status }: Answering,
  result: string,
  earlier: readonly Finding[],
): UsableOutcome {
  const verdict = requireVerdict(outcomeOf(result, { blockOn, earlier, status }));
  if (!verdict.byStatus || status === 'resolved' || status === 'open') return verdict;
  const message =
    'The answer gives no verdict. Read it, and give --status resolved or --status open.';
  throw new ShipGateError('no-verdict', `${message}\n${verdict.summary}`, {
    fix: shipGateFix('consume', record.file, '--job', job, '--status', 'open'),
  });
}

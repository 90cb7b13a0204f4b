import { join, posix } from 'node:path';
import { type Options, ShipGateError } from '@ship-gate/core';
import {
  completedAt,
  isTrusted,
  loadResult,
  outcomeOf,
  proveJob,
  type Receipt,
  type ReviewRecord,
  renderFields,
  resultSha256,
  shellWord,
  writeAtomically,
} from '@ship-gate/gate';
import { namedIn } from '../diff/diff.ts';
import { requireVerdict } from '../round/call.ts';
import {
  answerClaims,
  answerFields,
  appendToRequest,
  type Recorded,
  supersede,
  writeReceipt,
} from '../round/record.ts';
import { parseBase } from '../round/request-text.ts';
import { chooseReviewer } from '../round/reviewer.ts';
import { withSession } from '../round/session.ts';
import { withDiff } from './base.ts';
import { type Moved, type ProofFailed, runProof } from './proof.ts';
import { draftReceipt } from './receipt.ts';
import { codeLineage, type Situation, supersededBy, withSituation } from './situation.ts';
import { EMPTY_TREE, relianceOf, type Start, startAtBase } from './starts.ts';

export interface ConsumeOptions extends Options {
  /** The request's name or path. */
  request: string;
  /** A job of the Codex plugin, or a Codex thread. Default: the request's `Codex-Job`. */
  job?: string;
  /** Decides only an answer that is prose with no verdict. */
  status?: 'resolved' | 'open';
  author?: string;
}

export interface Consumed extends Recorded {
  /** False where the working tree no longer has the request's fingerprint. */
  isCurrent: boolean;
  /** Why the receipt holds no proof, although the config names one. */
  proofFailure: ProofFailed | Moved | undefined;
}

const UNKNOWN: Start = { ...EMPTY_TREE, base: { kind: 'unknown' }, since: { kind: 'unknown' } };

/** Records the answer of a completed Codex job to a request, and signs it. */
export function consume(options: ConsumeOptions): Promise<Consumed> {
  return withSession(options, (session) => {
    const record = findRequest(session.records, options.request);
    return withSituation(session, async (situation) => {
      const { repository, content, rules } = situation;
      const { receipt, result, resultFile } = await readJob(situation, record, options);
      const isCurrent = receipt.fingerprint === content.fingerprint;
      const needsProof =
        isCurrent && receipt.outcome === 'approved' && receipt.proof !== rules.config.proof;
      const proofFailure = needsProof ? await runProof(situation) : undefined;
      if (needsProof && !proofFailure) receipt.proof = rules.config.proof;
      if (isCurrent) {
        receipt.tree ??= content.tree;
        await content.keep();
      }

      const { root } = repository;
      const stem = `${posix.dirname(record.file)}/${record.name}`;
      if (!resultFile) await writeAtomically(join(root, `${stem}-result.md`), result);
      await writeReceipt(root, stem, receipt);
      const fields = answerFields(receipt, resultFile ?? `${stem}-result.md`);
      const isOnFile =
        renderFields({ ...record.request, ...fields }) === renderFields({ ...record.request });
      if (!isOnFile) await appendToRequest(root, record.file, renderFields(fields));
      const superseded = await supersede(
        root,
        isCurrent ? olderRequests(situation, record, receipt) : [],
      );
      return { kind: 'recorded', name: record.name, receipt, superseded, isCurrent, proofFailure };
    });
  });
}

function findRequest(records: readonly ReviewRecord[], given: string): ReviewRecord {
  const fileName = posix.basename(given.replaceAll('\\', '/'));
  const record = records.find(
    ({ name, file, request }) => request && [name, posix.basename(file)].includes(fileName),
  );
  if (record) return record;
  throw new ShipGateError('unknown-request', `There is no request "${given}" in .ai/codex.`, {
    fix: { command: 'ship-gate request', needsPerson: false },
  });
}

/** The receipt for a request's job, less tree and proof. `resultFile` is a result already on file. */
async function readJob(
  situation: Situation,
  record: ReviewRecord,
  options: ConsumeOptions,
): Promise<{ receipt: Receipt; result: string; resultFile: string | undefined }> {
  const { repository, rules } = situation;
  const { file, request } = record;
  const fingerprint = request?.fingerprint ?? request?.reviewedFingerprint;
  const job = options.job?.toLowerCase() ?? request?.job;
  const refuse = (why: string): never => {
    throw new ShipGateError('bad-request', `${file} ${why}.`);
  };
  if (!fingerprint || !/^[0-9a-f]{64}$/.test(fingerprint))
    return refuse('has no Fingerprint of 64 hex digits');
  if (!job) return refuse('names no Codex-Job. Give the id with --job');
  const signed = record.receipt?.open();
  // A second answer must not wipe the first off the record.
  if (signed && (signed.job !== job || signed.fingerprint !== fingerprint)) {
    return refuse(`was already answered by job ${signed.job}. Another job needs a new request`);
  }

  const onFile =
    request?.job === job ? await loadResult(repository, { workingTree: true }, record) : undefined;
  const text = onFile && 'text' in onFile ? onFile.text : undefined;
  const resultFile = text === undefined ? undefined : request?.result;
  const status = options.status ?? request?.status;
  const judge = (
    result: string,
    earlier: Receipt['findings'],
  ): ReturnType<typeof requireVerdict> => {
    const verdict = requireVerdict(
      outcomeOf(result, { blockOn: rules.config.review.blockOn, earlier, status }),
    );
    if (!verdict.byStatus || status === 'resolved' || status === 'open') return verdict;
    throw new ShipGateError(
      'no-verdict',
      `The answer gives no verdict. Read it, and give --status resolved or --status open.\n${verdict.summary}`,
      {
        fix: {
          command: `ship-gate consume ${shellWord(file)} --job ${shellWord(job)} --status open`,
          needsPerson: false,
        },
      },
    );
  };

  // Codex may have deleted the job since. Our own receipt is as good a witness.
  if (
    signed &&
    text !== undefined &&
    isTrusted(signed, rules) &&
    signed.resultSha256 === resultSha256(text)
  ) {
    const call = {
      ...signed,
      job,
      result: text,
      model: signed.model,
      tokens: signed.tokens,
      verdict: judge(text, signed.earlier),
    };
    const lastFinding = signed.lastFinding - signed.findings.length;
    return {
      receipt: { ...signed, ...answerClaims(call, { lastFinding }) },
      result: text,
      resultFile,
    };
  }

  const turn = proveJob({
    job,
    root: repository.root,
    fingerprint,
    requestFile: posix.basename(file),
    result: text,
  });
  const roles = chooseReviewer(rules.config, { reviewer: 'codex', author: options.author });
  const reviewer = { ...roles.reviewer, model: turn.model, effort: turn.effort };
  const rounds = situation.rounds.filter(({ name }) => name !== record.name);
  const start = (await startAtBase(situation, parseBase(request?.base, rounds))) ?? UNKNOWN;
  const isCurrent = fingerprint === situation.content.fingerprint;
  const named =
    isCurrent && start !== UNKNOWN ? namedIn((await withDiff(situation, start)).diff) : [];
  const branch = request?.branch ?? situation.branch;
  const before = rounds.filter(({ receipt }) => receipt.completedAt < turn.completedAt);
  const lineage = codeLineage(
    { rules, rounds: before, branch, content: { fingerprint } },
    start.behind,
  );
  const verdict = judge(turn.answer, lineage.earlier);
  const lastFinding = rounds.reduce(
    (most, { receipt }) => Math.max(most, receipt.lastFinding),
    lineage.lastFinding,
  );
  const receipt: Receipt = {
    ...draftReceipt(situation, start, lineage),
    ...answerClaims(
      { result: turn.answer, verdict, job, model: turn.model, tokens: undefined },
      { lastFinding },
    ),
    kind: 'review',
    fingerprint,
    tree: undefined,
    branch,
    reliesOn: relianceOf(start, reviewer, named),
    named,
    reviewer,
    author: roles.author,
    startedAt: new Date(turn.startedAt ?? turn.completedAt).toISOString(),
    completedAt: turn.completedAt,
  };
  return { receipt, result: turn.answer, resultFile };
}

// An old answer that is consumed late does not settle what came after it.
function olderRequests(situation: Situation, { file }: ReviewRecord, receipt: Receipt): string[] {
  const later = situation.facts.reviews.filter(
    (review) => (completedAt(review) ?? 0) > Date.parse(receipt.completedAt),
  );
  return supersededBy(situation).filter(
    (other) => other !== file && !later.some((review) => review.file === other),
  );
}

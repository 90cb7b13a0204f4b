import { join, posix } from 'node:path';
import { type Options, type Repository, ShipGateError, shipGateFix } from '@ship-gate/core';
import {
  completedAt,
  type Receipt,
  type ReviewRecord,
  renderFields,
  writeAtomically,
} from '@ship-gate/gate';
import {
  answerFields,
  appendToRequest,
  type Recorded,
  supersede,
  writeReceipt,
} from '../round/record.ts';
import { withSession } from '../round/session.ts';
import { copyRecord } from '../store/copies.ts';
import { onlyConverts } from './base.ts';
import { type JobAnswer, type JobChoice, readJobAnswer } from './job-answer.ts';
import { type Moved, type ProofFailed, runProof } from './proof.ts';
import { type Situation, supersededBy, withSituation } from './situation.ts';

export interface ConsumeOptions extends Options, JobChoice {
  /** The request's name or path. */
  request: string;
}

export interface Consumed extends Recorded {
  /** False where the working tree no longer has the request's fingerprint. */
  isCurrent: boolean;
  /** Why the receipt holds no proof, although the config names one. */
  proofFailure: ProofFailed | Moved | undefined;
}

/** Records the answer of a completed Codex job to a request, and signs it. */
export function consume(options: ConsumeOptions): Promise<Consumed> {
  return withSession(options, (session) => {
    const record = findRequest(session.records, options.request);
    return withSituation(session, async (situation) => {
      const { repository, content, rules } = situation;
      const { proof } = rules.config;
      const answer = await readJobAnswer(situation, record, options);
      const { receipt } = answer;
      const isCurrent = receipt.fingerprint === content.fingerprint;
      const needsProof = isCurrent && receipt.outcome === 'approved' && receipt.proof !== proof;
      const proofFailure = needsProof ? await runProof(situation) : undefined;
      if (needsProof && !proofFailure) receipt.proof = proof;
      if (isCurrent && (await isTreeAsReviewed(situation, record))) {
        receipt.tree ??= content.tree;
        await content.keep();
      }

      await write(repository, record, answer);
      const older = isCurrent ? olderRequests(situation, record, receipt) : [];
      const superseded = await supersede(repository, older);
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
    fix: shipGateFix('request'),
  });
}

// The index can change under the same fingerprint, and a request by hand shows only the disk.
async function isTreeAsReviewed(situation: Situation, { request }: ReviewRecord): Promise<boolean> {
  return request?.tree?.toLowerCase() === situation.content.tree || onlyConverts(situation);
}

async function write(
  repository: Repository,
  { name, file, request }: ReviewRecord,
  answer: JobAnswer,
): Promise<void> {
  const stem = `${posix.dirname(file)}/${name}`;
  if (!answer.resultFile)
    await writeAtomically(join(repository.root, `${stem}-result.md`), answer.result);
  await writeReceipt(repository, stem, answer.receipt);
  const fields = answerFields(answer.receipt, answer.resultFile ?? `${stem}-result.md`);
  const isOnFile = renderFields({ ...request, ...fields }) === renderFields({ ...request });
  if (!isOnFile) await appendToRequest(repository, file, renderFields(fields));
  await copyRecord(repository, stem);
}

// An old answer that is consumed late does not settle what came after it.
function olderRequests(situation: Situation, { file }: ReviewRecord, receipt: Receipt): string[] {
  const answeredAt = Date.parse(receipt.completedAt);
  const later = situation.facts.reviews.filter((review) => (completedAt(review) ?? 0) > answeredAt);
  const kept = [file, ...later.map((review) => review.file)];
  return supersededBy(situation).filter((other) => !kept.includes(other));
}

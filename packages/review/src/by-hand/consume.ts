import { posix } from 'node:path';
import { type Options, ShipGateError, shipGateFix } from '@ship-gate/core';
import { type Case, completedAt } from '@ship-gate/gate/decision';
import { nameFits, type Receipt, type ReviewRecord, renderFields } from '@ship-gate/gate/records';
import { onlyConverts } from '../diff/diff.ts';
import { type Recorded, seal, withKnownPaths } from '../round/record.ts';
import { answerFields } from '../round/request-text.ts';
import { type Session, withSession } from '../round/session.ts';
import { readCase, settledBy, supersede } from '../round/standing.ts';
import { type Moved, type ProofFailed, prove } from '../subject/proof.ts';
import { type Subject, withSubject } from '../subject/subject.ts';
import { type JobAnswer, type JobChoice, readJobAnswer } from './job-answer.ts';

export interface ConsumeOptions extends Options, JobChoice {
  /** The request's name or path. */
  request: string;
}

export interface Consumed extends Recorded {
  /** False where the working tree is no longer what the request names. */
  isCurrent: boolean;
  /** Why the receipt holds no proof, although the config names one. */
  proofFailure: ProofFailed | Moved | undefined;
}

/** Records the answer of a completed Codex job to a request, and signs it. */
export function consume(options: ConsumeOptions): Promise<Consumed> {
  return withSession(options, async (session, { branch }) => {
    const {
      repository,
      store,
      rules: { config },
    } = session;
    const record = findRequest(await store.own(), options.request);
    return withSubject(repository, { branch }, async (subject) => {
      const facts = await readCase(session, subject);
      const answer = await readJobAnswer(session, subject, record, options);
      const { receipt } = answer;
      const isCurrent =
        receipt.fingerprint === subject.fingerprint &&
        (receipt.aiCode ?? subject.aiCode).disk === subject.aiCode.disk;
      const needsProof =
        isCurrent && receipt.outcome === 'approved' && receipt.proof !== config.proof;
      const proofFailure = needsProof ? await prove(repository, config, subject) : undefined;
      if (needsProof && !proofFailure) receipt.proof = config.proof;
      if (isCurrent && (await isTreeAsReviewed(session, subject, record))) {
        receipt.tree ??= subject.tree;
        await subject.keep();
      }

      await write(session, record, { ...answer, receipt: withKnownPaths(receipt, subject) });
      const superseded = await supersede(
        session,
        isCurrent ? olderRequests(facts, record, receipt) : [],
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
    fix: shipGateFix('request'),
  });
}

// A job sees the disk. Git may store other bytes, as under `assume-unchanged`, so the receipt binds
// the tree only if the request named it, or if it differs from the disk by conversions alone.
async function isTreeAsReviewed(
  { repository }: Session,
  subject: Subject,
  { request }: ReviewRecord,
): Promise<boolean> {
  return request?.tree?.toLowerCase() === subject.tree || onlyConverts(repository, subject);
}

async function write(
  { store, rules }: Session,
  { name, file, request, receipt }: ReviewRecord,
  answer: JobAnswer,
): Promise<void> {
  // The gate finds receipts by the digits in their names, and would never find this one.
  if (!nameFits(name, answer.receipt)) {
    const message = `${file} has the name of a round on other content. Write a new request.`;
    throw new ShipGateError('bad-name', message, { fix: shipGateFix('request') });
  }
  // People who write requests by hand use a name again. The older review keeps a name of its own.
  if (!receipt) await store.retire(name);
  const texts = { result: answer.result, receipt: await seal(answer.receipt) };
  await store.keep(name, texts);
  await store.write(name, answer.resultFile ? { receipt: texts.receipt } : texts);
  const fields = answerFields(
    answer.receipt,
    answer.resultFile ?? `${store.folder}/${name}-result.md`,
  );
  const isOnFile = renderFields({ ...request, ...fields }) === renderFields({ ...request });
  await store.append(file, isOnFile ? undefined : renderFields(fields));
  if (rules.config.records === 'committed' && answer.receipt.outcome === 'approved')
    await store.letIn(name);
}

// An old answer that is consumed late does not settle what came after it.
function olderRequests(facts: Case, { file }: ReviewRecord, receipt: Receipt): string[] {
  const answeredAt = Date.parse(receipt.completedAt);
  const later = facts.reviews.filter((review) => (completedAt(review) ?? 0) > answeredAt);
  const kept = [file, ...later.map((review) => review.file)];
  return settledBy(facts).filter((other) => !kept.includes(other));
}

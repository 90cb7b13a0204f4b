import { posix } from 'node:path';
import { aiCodeDigest, identifyCommit, ShipGateError } from '@ship-gate/core';
import { proveJob } from '../jobs/job.ts';
import { readOnDisk } from '../records/folder.ts';
import type { ReviewRecord } from '../records/record.ts';
import { loadResult, type Result, resultPaths } from '../records/result-file.ts';
import { withoutStrangers } from '../records/shared-ref.ts';
import { blocks, type Case, type Identity, matches, type Review } from './case.ts';
import { findEditedAgents, type HasBlob } from './edited-agents.ts';
import type { Grounds } from './grounds.ts';
import { refusesGoingBack, startsOutsidePolicy } from './policy-history.ts';

/** Reads the results, signatures and jobs of the few records that can open or shut the gate. */
export async function gatherCase(
  grounds: Grounds,
  identity: Identity,
  { commit, hasBlob }: { commit?: string; hasBlob: HasBlob },
): Promise<Case> {
  const { repository, rules, store } = grounds;
  const startsOutside = new Map<string, boolean>();
  const reviews: Review[] = [];
  const contents = { trees: [identity.tree], fingerprints: [identity.fingerprint] };
  const records = withoutStrangers(await store.find(contents, commit), rules.trusted);
  for (const record of bearingOn(identity, records)) {
    if (await isAboutRevert(grounds, record, commit)) continue;
    const review = await loadReview(grounds, record, commit);
    const since = review.receipt?.since;
    const key = JSON.stringify(since);
    startsOutside.set(
      key,
      startsOutside.get(key) ?? (await startsOutsidePolicy(repository, rules, since)),
    );
    reviews.push({ ...review, startsOutside: startsOutside.get(key) });
  }
  const editedAgents = await findEditedAgents(repository, rules, hasBlob);
  return { identity, reviews, rules, editedAgents };
}

/** A refused revert has the tree of an older commit, which the policy still releases. */
async function isAboutRevert(
  { repository, rules: { policy } }: Grounds,
  { receipt }: ReviewRecord,
  named: string | undefined,
): Promise<boolean> {
  if (!policy || receipt?.outcome !== 'refused') return false;
  const commit = named ?? (await repository.resolveCommit('HEAD'));
  if (!commit) return false;
  // A working tree may hold other content than its HEAD, and a refusal of that still counts.
  const { tree, aiCode } = await identifyCommit(repository, commit);
  const isOfCommit = matches({ receipt }, { tree, aiCode: aiCodeDigest(aiCode), revision: commit });
  return isOfCommit && refusesGoingBack(repository, receipt, { commit, target: policy.commit });
}

function bearingOn(identity: Identity, records: readonly ReviewRecord[]): ReviewRecord[] {
  const matching = new Set(records.filter((record) => matches(record, identity)));
  // A record written by hand has no tree. It bears on a commit if it names the fingerprint of a
  // receipt that matches the commit's tree.
  const reviewed = new Set(Array.from(matching, ({ receipt }) => receipt?.fingerprint));
  reviewed.delete(undefined);
  const isAboutThoseBytes = ({ request, receipt }: ReviewRecord): boolean =>
    !receipt?.tree &&
    reviewed.has(receipt?.fingerprint ?? request?.reviewedFingerprint ?? request?.fingerprint);
  return records.filter(
    (record) => matching.has(record) || blocks(record, identity) || isAboutThoseBytes(record),
  );
}

async function loadReview(
  { store }: Grounds,
  record: ReviewRecord,
  commit: string | undefined,
): Promise<Review> {
  const { root } = store.repository;
  if (record.receipt) {
    // A review from the shared ref has no result on disk. A file of its name belongs to another.
    const paths = record.isShared ? [] : resultPaths(record, root);
    const texts = paths.map((path) => readOnDisk(root, path));
    const text = texts.find((found) => found !== undefined);
    return {
      ...record,
      receipt: record.receipt.open(),
      result: text === undefined ? text : { text },
    };
  }
  const result = await loadResult(store, record, commit);
  return { ...record, receipt: undefined, result, job: lookUpJob(root, record, result) };
}

function lookUpJob(root: string, { file, request }: ReviewRecord, result: Result): Review['job'] {
  const fingerprint = request?.fingerprint ?? request?.reviewedFingerprint;
  if (!request?.job || !fingerprint) return { problem: 'It names no job or no fingerprint.' };
  try {
    const claim = { job: request.job, root, fingerprint, requestFile: posix.basename(file) };
    return proveJob({ ...claim, result: 'text' in result ? result.text : undefined });
  } catch (error) {
    if (error instanceof ShipGateError) return { problem: error.message };
    throw error;
  }
}

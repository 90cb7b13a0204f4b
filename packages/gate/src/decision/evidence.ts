import { posix } from 'node:path';
import { type Repository, ShipGateError } from '@ship-gate/core';
import { proveJob } from '../jobs/job.ts';
import type { ReviewRecord } from '../records/records.ts';
import { loadResult, type Result } from '../records/result-file.ts';
import type { Source } from '../records/source.ts';
import { startsOutsidePolicy } from './policy-history.ts';
import { blocks, matches, type Review, type Subject } from './review.ts';
import type { Setting } from './setting.ts';

/** Reads the results, signatures and jobs of the records that bear on `subject`. */
export async function gatherEvidence(
  { repository, rules }: Pick<Setting, 'repository' | 'rules'>,
  source: Source,
  records: readonly ReviewRecord[],
  subject: Subject,
): Promise<Review[]> {
  const reviews: Review[] = [];
  for (const record of bearingOn(subject, records)) {
    const review = await loadReview(repository, source, record);
    const startsOutside = await startsOutsidePolicy(repository, rules, review.receipt?.since);
    reviews.push({ ...review, startsOutside });
  }
  return reviews;
}

/** The few records, out of all, that can open or shut the gate for `subject`. */
export function bearingOn(subject: Subject, records: readonly ReviewRecord[]): ReviewRecord[] {
  // A commit that matches by tree stands for the bytes that were reviewed with that tree.
  const reviewed = new Set(
    records
      .filter((record) => matches(record, subject))
      .map(({ request }) => request?.reviewedFingerprint),
  );
  const contents = [subject, ...Array.from(reviewed, (fingerprint) => ({ fingerprint }))];
  return records.filter(
    (record) => blocks(record, subject) || contents.some((content) => matches(record, content)),
  );
}

export async function loadReview(
  repository: Repository,
  source: Source,
  record: ReviewRecord,
): Promise<Review> {
  const result = await loadResult(repository, source, record);
  const receipt = record.receipt?.open();
  const job = receipt ? undefined : lookUpJob(repository.root, record, result);
  return { ...record, receipt, result, job };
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

// Makes records of files: each receipt with its request, and each request that has none.
import { hasCode } from '@ship-gate/core';
import { parseReceipt, type SealedReceipt } from './envelope.ts';
import { malformedRecord } from './malformed.ts';
import type { ReviewRecord, Shelves } from './record.ts';
import { parseRequest, type Request } from './request.ts';
import { resultPaths } from './result-file.ts';

export const RESULT = /-result\.(md|markdown)$/i;
const RECEIPT = /-receipt\.json$/i;

/** A request or a receipt, in one of the three places. */
export interface RecordFile {
  fileName: string;
  /** The review's name. */
  name: string;
  place: 'disk' | 'home' | 'commit';
  /** Where it is, for a message. */
  path: string;
  read: () => string;
}

/** `files` are in the order in which requests win. `parsed` holds receipts by their text. */
export function pair(
  files: RecordFile[],
  parsed: Map<string, SealedReceipt>,
  shelves: Shelves,
): ReviewRecord[] {
  const { repository, folder } = shelves;
  const signed = signedRecords(
    files.filter(({ fileName }) => RECEIPT.test(fileName)),
    parsed,
    folder,
  );
  const unsigned = new Map<string, ReviewRecord>();
  for (const { fileName, name, place, path, read } of files) {
    const twins = signed.get(name) ?? [];
    const winner = unsigned.get(fileName);
    if (winner && place === 'commit') winner.isCommitted = true;
    if (winner || RECEIPT.test(fileName) || (twins.length > 0 && place !== 'disk')) continue;
    if (twins.length === 0 && read().includes('\0'))
      throw malformedRecord(path, 'is not UTF-8 text');
    const request = parseRequest(read());
    const file = `${folder}/${fileName}`;
    for (const twin of twins) {
      if (request && isAbout(request, twin.receipt)) Object.assign(twin, { request, file });
    }
    // People who write requests by hand use a name again, for a review that has no receipt yet.
    const isSigned = twins.some(
      (twin) => twin.request && (request?.job ?? twin.receipt?.job) === twin.receipt?.job,
    );
    if (!isSigned) unsigned.set(fileName, { name, file, request, isCommitted: place === 'commit' });
  }
  const requests = [...unsigned.values()].filter(({ request }) => request);
  const all = [...signed.values()].flat().concat(requests);
  const results = namedResults(all, repository.root);
  return all.filter(({ file, receipt }) => receipt || !results.has(file));
}

/** One record for each receipt, by name. Two that differ both count, so that no file hides one. */
function signedRecords(
  files: RecordFile[],
  parsed: Map<string, SealedReceipt>,
  folder: string,
): Map<string, ReviewRecord[]> {
  const records = new Map<string, ReviewRecord[]>();
  const damaged = new Map<string, unknown>();
  for (const { name, place, path, read } of files) {
    try {
      const receipt = parsed.get(read()) ?? parseReceipt(read(), path);
      parsed.set(read(), receipt);
      const twins = records.get(name) ?? [];
      const known = twins.find((twin) => twin.receipt === receipt);
      const record: ReviewRecord = known ?? { name, file: `${folder}/${name}.md`, receipt };
      if (place === 'disk') record.isOnDisk = true;
      if (place === 'home') record.isAtHome = true;
      if (place === 'commit') record.isCommitted = true;
      if (!known) records.set(name, [...twins, record]);
    } catch (error) {
      if (!hasCode(error, 'malformed-record')) throw error;
      damaged.set(name, error);
    }
  }
  // A damaged receipt is an error only if no other place has a readable one of that name.
  for (const [name, error] of damaged) if (!records.has(name)) throw error;
  return records;
}

function isAbout({ job, fingerprint }: Request, receipt: SealedReceipt | undefined): boolean {
  return (job !== undefined && job === receipt?.job) || fingerprint === receipt?.fingerprint;
}

// A result such as `answer.md` may quote a request's fields, and so look like a request. It is a
// result if a request names it, and that request is not itself named as one.
function namedResults(records: ReviewRecord[], root: string): Set<string> {
  const namedBy = (some: ReviewRecord[]): Set<string> =>
    new Set(some.flatMap((record) => resultPaths(record, root)));
  const unusual = records.filter(({ request }) => request?.result && !RESULT.test(request.result));
  const named = namedBy(unusual);
  return namedBy(unusual.filter(({ file }) => !named.has(file)));
}

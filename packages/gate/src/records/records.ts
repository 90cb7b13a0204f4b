import type { Repository } from '@ship-gate/core';
import type { SealedReceipt } from './envelope.ts';
import { fileReader, RESULT, type RecordFile } from './record-files.ts';
import type { Request } from './request.ts';
import { resultPaths } from './result-file.ts';
import { RECORDS_FOLDER, type Source } from './source.ts';

/** The records that share a name. An override has only a receipt; a new request has none. */
export interface ReviewRecord {
  name: string;
  /** The request's path in the repository, whether or not it is there. */
  file: string;
  request?: Request;
  receipt?: SealedReceipt;
}

/** The records of a source, less the reviews named in `except`. */
export type RecordLoader = (
  source: Source,
  except?: ReadonlySet<string>,
) => Promise<ReviewRecord[]>;

/** Every request and receipt directly in `folder`. */
export function loadRecords(
  repository: Repository,
  source: Source = { workingTree: true },
  folder = RECORDS_FOLDER,
): Promise<ReviewRecord[]> {
  return recordLoader(repository, folder)(source);
}

/** `loadRecords` for one decision that asks several times. It reads no file twice. */
export function recordLoader(repository: Repository, folder = RECORDS_FOLDER): RecordLoader {
  const readFiles = fileReader(repository, folder);
  return async (source, except) => pair(await readFiles(source, except), repository.root, folder);
}

function pair(files: RecordFile[], root: string, folder: string): ReviewRecord[] {
  const requests = files
    .filter(({ request }) => request)
    .map(
      ({ name, path, request }): ReviewRecord => ({
        name,
        file: path,
        request,
        receipt: undefined,
      }),
    );
  const results = namedResults(requests, root);
  const records = requests.filter(({ file }) => !results.has(file));
  const byName = new Map(records.map((record) => [record.name, record]));
  for (const { name, receipt } of files) {
    if (!receipt) continue;
    const record = byName.get(name);
    if (record && !record.receipt) record.receipt = receipt;
    else records.push({ name, file: `${folder}/${name}.md`, request: undefined, receipt });
  }
  return records;
}

// A result may quote fields of its own. Only a real request can say that a file is a result.
function namedResults(requests: ReviewRecord[], root: string): Set<string> {
  const namedBy = (records: ReviewRecord[]): Set<string> =>
    new Set(records.flatMap((record) => resultPaths(record, root)));
  const unusual = requests.filter(({ request }) => request?.result && !RESULT.test(request.result));
  const named = namedBy(unusual);
  return namedBy(unusual.filter(({ file }) => !named.has(file)));
}

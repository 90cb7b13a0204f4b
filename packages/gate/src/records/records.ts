import { isAbsolute, posix, relative } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { malformedRecord, parseReceipt, type SealedReceipt } from './envelope.ts';
import { parseRequest, type Request } from './request.ts';
import { RECORDS_FOLDER, readFolder, readInside, type Source } from './source.ts';

/** The records that share a name. An override has only a receipt; a new request has none. */
export interface ReviewRecord {
  name: string;
  /** The request's path in the repository, whether or not it is there. */
  file: string;
  request?: Request;
  receipt?: SealedReceipt;
}

export type Result = { text: string } | { problem: string };

const RECEIPT = /-receipt\.json$/i;
const MARKDOWN = /\.(md|markdown)$/i;
const RESULT = /-result\.(md|markdown)$/i;
// What macOS leaves beside a file on some disks, and an editor's lock.
const SIDECAR = /^\.[_#]/;

/** Every request and receipt directly in `folder`. */
export async function loadRecords(
  repository: Repository,
  source: Source = { workingTree: true },
  folder = RECORDS_FOLDER,
): Promise<ReviewRecord[]> {
  const texts = await readFolder(repository, source, folder, isRecord);
  const records = new Map<string, ReviewRecord>();
  for (const [fileName, text] of texts) {
    if (RECEIPT.test(fileName)) continue;
    const file = `${folder}/${fileName}`;
    // Such a file may hold an open request that we cannot see.
    if (text.includes('\0')) throw malformedRecord(file, 'is not UTF-8 text');
    const request = parseRequest(text);
    if (request) records.set(file, { name: fileName.replace(MARKDOWN, ''), file, request });
  }
  for (const file of resultFiles([...records.values()], repository.root)) records.delete(file);

  const byName = new Map([...records.values()].map((record) => [record.name, record]));
  for (const [fileName, text] of texts) {
    if (!RECEIPT.test(fileName)) continue;
    const name = fileName.replace(RECEIPT, '');
    const record = byName.get(name) ?? { name, file: `${folder}/${name}.md` };
    record.receipt = parseReceipt(text, `${folder}/${fileName}`);
    if (!record.request) records.set(fileName, record);
  }
  return [...records.values()];
}

/** The answer that a request names in `Codex-Result`, or why it is no evidence. */
export async function loadResult(
  repository: Repository,
  source: Source,
  record: ReviewRecord,
): Promise<Result> {
  const named = record.request?.result;
  if (!named) return { problem: 'has no Codex-Result line' };
  for (const path of resultPaths(record, repository.root)) {
    const text = await readInside(repository, source, path);
    if (text?.trim()) return { text };
    if (text !== undefined) return { problem: `names the result ${named}, which is blank` };
  }
  return { problem: `names the result ${named}, which is not a regular file in this repository` };
}

function isRecord(name: string): boolean {
  return !SIDECAR.test(name) && (RECEIPT.test(name) || (MARKDOWN.test(name) && !RESULT.test(name)));
}

// A result may quote fields of its own. Only a real request can say that a file is a result.
function resultFiles(records: ReviewRecord[], root: string): string[] {
  const unusual = records.filter(({ request }) => request?.result && !RESULT.test(request.result));
  const named = new Set(unusual.flatMap((record) => resultPaths(record, root)));
  return unusual
    .filter(({ file }) => !named.has(file))
    .flatMap((record) => resultPaths(record, root));
}

/** What `Codex-Result` may mean: a path from the root, or from the request's own folder. */
function resultPaths({ file, request }: ReviewRecord, root: string): string[] {
  const named = request?.result ?? '';
  const path = (isAbsolute(named) ? relative(root, named) : named).replaceAll('\\', '/');
  if (/^\/|^[a-z]:|\0/i.test(path) || path.split('/').includes('..')) return [];
  return [posix.join(posix.dirname(file), path), posix.normalize(path)];
}

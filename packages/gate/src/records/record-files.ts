import { type Entry, isRegularFile, type Repository } from '@ship-gate/core';
import { listInCommit, readEntries } from '../files/commit.ts';
import { decodeText } from '../files/text.ts';
import { parseReceipt, type SealedReceipt } from './envelope.ts';
import { malformedRecord } from './malformed.ts';
import { parseRequest, type Request } from './request.ts';
import { diskReader, listOnDisk, MAX_RECORD, type Source } from './source.ts';

/** A request or a receipt. Markdown with none of the fields is neither. */
export interface RecordFile {
  /** The review's name. */
  name: string;
  path: string;
  request?: Request;
  receipt?: SealedReceipt;
}

/** The record files of a source, less those of the reviews named in `except`. */
export type FileReader = (source: Source, except?: ReadonlySet<string>) => Promise<RecordFile[]>;

export const RESULT = /-result\.(md|markdown)$/i;
const RECEIPT = /-receipt\.json$/i;
const ENDING = /(\.md|\.markdown|-receipt\.json)$/i;
// What macOS leaves beside a file on some disks, and an editor's lock.
const SIDECAR = /^\.[_#]/;
const MANY = 500;

/** Reads each file in `folder` once, however many commits of a push hold it. */
export function fileReader(repository: Repository, folder: string): FileReader {
  const known = new Map<string, RecordFile>();
  const readFromDisk = diskReader(repository.root);
  const keyOf = ({ id, path }: Entry): string => `${id}:${path}`;
  const nameOf = (path: string): string => path.slice(folder.length + 1);

  function fromDisk(fileName: string): RecordFile {
    const path = `${folder}/${fileName}`;
    const file = known.get(path) ?? parseFile(path, fileName, readFromDisk(path));
    known.set(path, file);
    return file;
  }

  async function fromCommit(entries: Entry[]): Promise<RecordFile[]> {
    const special = entries.find((entry) => !isRegularFile(entry.mode));
    if (special) throw malformedRecord(special.path, 'is committed as a link');
    const unread = entries.filter((entry) => !known.has(keyOf(entry)));
    // With many, git unpacks the later ones while we parse the first.
    const head = unread.length > MANY ? Math.floor(unread.length / 3) : unread.length;
    await Promise.all([unread.slice(0, head), unread.slice(head)].map(parseEntries));
    return entries.flatMap((entry) => known.get(keyOf(entry)) ?? []);
  }

  async function parseEntries(entries: Entry[]): Promise<void> {
    const blobs = await readEntries(repository, entries, MAX_RECORD);
    for (const [index, bytes] of blobs.entries()) {
      const entry = entries[index] as Entry;
      known.set(keyOf(entry), parseFile(entry.path, nameOf(entry.path), decodeText(bytes)));
    }
  }

  return async ({ workingTree, commit }, except) => {
    const isWanted = (fileName: string): boolean =>
      isRecord(fileName) && !except?.has(fileName.replace(ENDING, ''));
    const onDisk = workingTree ? listOnDisk(repository.root, folder, isWanted) : [];
    const files = onDisk.map(fromDisk);
    if (!commit) return files;
    const shadowed = new Set(onDisk);
    const entries = (await listInCommit(repository, commit, folder)).filter(
      ({ path }) => isWanted(nameOf(path)) && !shadowed.has(nameOf(path)),
    );
    return files.concat(await fromCommit(entries));
  };
}

function isRecord(fileName: string): boolean {
  return ENDING.test(fileName) && !RESULT.test(fileName) && !SIDECAR.test(fileName);
}

function parseFile(path: string, fileName: string, text: string): RecordFile {
  const name = fileName.replace(ENDING, '');
  if (RECEIPT.test(fileName)) return { name, path, receipt: parseReceipt(text, path) };
  if (text.includes('\0')) throw malformedRecord(path, 'is not UTF-8 text');
  return { name, path, request: parseRequest(text) };
}

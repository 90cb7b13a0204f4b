import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { type Entry, isRegularFile } from '@ship-gate/core';
import { listInCommit, readEntries } from '../files/commit.ts';
import { decodeText, readText } from '../files/text.ts';
import type { SealedReceipt } from './envelope.ts';
import { checkFolder, listFolder, MAX_RECORD } from './folder.ts';
import { malformedRecord } from './malformed.ts';
import { type Contents, nameFilter, namesContent } from './name.ts';
import { pair, RESULT, type RecordFile } from './pairing.ts';
import type { ReviewRecord, Shelves } from './record.ts';
import type { SharedReceipt } from './shared-ref.ts';

const ENDING = /(\.md|\.markdown|-receipt\.json)$/i;
// What macOS leaves beside a file on some disks, and an editor's lock.
const SIDECAR = /^\.[_#]/;
const RECENT_FILES = 300;

/** Each of these also gives the records that `commit` holds. No file is read twice. */
export interface RecordLister {
  /** Lists the folders ahead of a question, which then need not wait for them. */
  preload(commit?: string): Promise<unknown>;
  /** All records. Pass them through `withoutStrangers` before you go by them. */
  list(commit?: string): Promise<ReviewRecord[]>;
  /**
   * The records about `contents`, those that have no tree, and all unsigned requests, among a few
   * others. Pass them through `withoutStrangers` too.
   */
  find(contents: Contents, commit?: string): Promise<ReviewRecord[]>;
  /** All records but those that only the shared ref has. */
  own(commit?: string): Promise<ReviewRecord[]>;
  /** This clone's own records, less the rounds of long ago. They feed messages, never a verdict. */
  recent(commit?: string): Promise<ReviewRecord[]>;
  /** This clone's own records whose file names pass `isWanted`. `question` names that test. */
  named(question: string, isWanted: (fileName: string) => boolean): Promise<ReviewRecord[]>;
}

/** `readShared` gives the receipts on the shared ref. */
export function recordLister(
  shelves: Shelves,
  readShared: (contents?: Contents) => Promise<SharedReceipt[]>,
): RecordLister {
  const { repository, folder, home } = shelves;
  const onDisk = join(repository.root, folder);
  /** By a file's path, or a blob's id. */
  const texts = new Map<string, string>();
  const receipts = new Map<string, SealedReceipt>();
  const listings = new Map<string, ReviewRecord[]>();
  let local: Promise<[string[], string[]]> | undefined;
  const nameOf = ({ path }: Entry): string => path.slice(folder.length + 1);

  function localFiles(place: RecordFile['place'], path: string, names: string[]): RecordFile[] {
    return names.flatMap((fileName) => {
      const file = `${path}/${fileName}`;
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (!stats || stats.isDirectory()) return [];
      if (!stats.isFile()) throw malformedRecord(file, 'is not a regular file');
      return describe(fileName, place, file, () => {
        const text = texts.get(file) ?? readText(file, MAX_RECORD) ?? '';
        texts.set(file, text);
        return text;
      });
    });
  }

  async function committedFiles(entries: Entry[]): Promise<RecordFile[]> {
    const special = entries.find((entry) => !isRegularFile(entry.mode));
    if (special) throw malformedRecord(special.path, 'is committed as a link');
    const unread = entries.filter(({ id }) => !texts.has(id));
    const read = await readEntries(repository, unread, MAX_RECORD);
    for (const [at, bytes] of read.entries()) texts.set(unread[at]?.id ?? '', decodeText(bytes));
    return entries.map((entry) =>
      describe(nameOf(entry), 'commit', entry.path, () => texts.get(entry.id) ?? ''),
    );
  }

  async function listPlaces(commit: string | undefined): Promise<[string[], string[], Entry[]]> {
    checkFolder(repository.root, folder);
    local ??= Promise.all([listFolder(onDisk), listFolder(home)]);
    const [here, committed] = await Promise.all([
      local,
      commit ? listInCommit(repository, commit, folder) : [],
    ]);
    return [...here, committed];
  }

  /** The records whose files pass `isWanted`. `question` is the same wherever that is. */
  async function listOwn(
    commit: string | undefined,
    question: string,
    isWanted: (fileName: string) => boolean,
  ): Promise<ReviewRecord[]> {
    const [disk, atHome, committed] = await listPlaces(commit);
    const counts = (fileName: string): boolean => isWanted(fileName) && isRecord(fileName);
    const entries = committed.filter((entry) => counts(nameOf(entry)));
    // The commits of one push mostly hold the same records, or none.
    const key = question + entries.map(({ id, path }) => id + path).join();
    const known = listings.get(key);
    if (known) return known;
    const files = [
      ...localFiles('disk', onDisk, disk.filter(counts)),
      ...localFiles('home', home, atHome.filter(counts)),
      ...(await committedFiles(entries)),
    ];
    const records = pair(files, receipts, shelves);
    listings.set(key, records);
    return records;
  }

  async function withShared(own: Promise<ReviewRecord[]>, contents?: Contents) {
    const [records, shared] = await Promise.all([own, readShared(contents)]);
    const known = new Set(shared.length > 0 ? records.map(({ receipt }) => receipt?.text) : []);
    const others = shared
      .filter(({ receipt }) => !known.has(receipt.text))
      .map(({ name, receipt }) => ({
        name,
        file: `${folder}/${name}.md`,
        receipt,
        isShared: true,
      }));
    return [...records, ...others];
  }

  const own = (commit?: string) => listOwn(commit, 'all', () => true);
  return {
    own,
    preload: (commit) => Promise.all([listPlaces(commit), readShared({})]),
    named: (question, isWanted) => listOwn(undefined, question, isWanted),
    list: (commit) => withShared(own(commit)),
    find(contents, commit) {
      const { trees = [], fingerprints = [], changedPaths = [] } = contents;
      const question = [trees, fingerprints, changedPaths].join(';');
      return withShared(listOwn(commit, question, nameFilter(contents)), contents);
    },
    async recent(commit) {
      const [, atHome, committed] = await listPlaces(commit);
      // The name of a round starts with its date.
      const rounds = atHome.concat(committed.map(nameOf)).filter(namesContent);
      const since = rounds.sort().at(-RECENT_FILES)?.slice(0, 'YYYY-MM-DD'.length) ?? '';
      return listOwn(commit, 'recent', (fileName) => fileName >= since || !namesContent(fileName));
    },
  };
}

function isRecord(fileName: string): boolean {
  return ENDING.test(fileName) && !RESULT.test(fileName) && !SIDECAR.test(fileName);
}

function describe(
  fileName: string,
  place: RecordFile['place'],
  path: string,
  read: () => string,
): RecordFile {
  return { fileName, name: fileName.replace(ENDING, ''), place, path, read };
}

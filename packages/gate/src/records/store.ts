// The home of every record is in the common git folder, which no checkout and no `git clean`
// touches. It is read together with `.ai/codex/` on disk, with the records in a commit,
// and with the receipts on the shared ref.
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { readText } from '../files/text.ts';
import { privateFolder } from '../files/write.ts';
import { MAX_RECORD, RECORDS_FOLDER, readOnDisk } from './folder.ts';
import { type RecordLister, recordLister } from './listing.ts';
import type { ReviewRecord, Shelves } from './record.ts';
import { type Answer, parseRequest } from './request.ts';
import { resultSha256 } from './result.ts';
import { resultPaths } from './result-file.ts';
import { sharedReader } from './shared-ref.ts';
import { type RecordWriter, recordWriter } from './writer.ts';

export interface RecordStore extends Shelves, RecordLister, RecordWriter {
  /** The answer that a receipt binds, if this clone has it. */
  signedResult(record: ReviewRecord): string | undefined;
  /** Copies a signed review from the working tree to its home. */
  adopt(record: ReviewRecord): Promise<void>;
  /** The author's answers to the findings of a round, from all worktrees, oldest first. */
  answers(record: ReviewRecord): Answer[];
}

export function openStore(repository: Repository, kind?: 'plans'): RecordStore {
  const shelves = {
    repository,
    folder: kind ? `${RECORDS_FOLDER}/${kind}` : RECORDS_FOLDER,
    home: privateFolder(repository, 'records', kind ?? ''),
  };
  const atHome = (fileName: string): string | undefined =>
    readText(join(shelves.home, fileName), MAX_RECORD);

  const store: RecordStore = {
    ...shelves,
    ...recordWriter(shelves),
    ...recordLister(shelves, kind ? async () => [] : sharedReader(repository)),

    signedResult(record) {
      const wanted = record.receipt?.open().resultSha256;
      const isIt = (text?: string): boolean => text !== undefined && resultSha256(text) === wanted;
      const kept = atHome(`${record.name}-result.md`);
      if (isIt(kept)) return kept;
      return resultPaths(record, repository.root)
        .map((path) => readOnDisk(repository.root, path))
        .find(isIt);
    },

    async adopt(record) {
      const { name, file, receipt } = record;
      await store.retire(name);
      const request = record.request && readOnDisk(repository.root, file);
      await store.keep(name, {
        result: store.signedResult(record),
        receipt: receipt?.text,
        request,
      });
    },

    answers({ name, request }) {
      const kept = parseRequest(atHome(`${name}.md`) ?? '')?.answers ?? [];
      const known = new Set(kept.map((answer) => JSON.stringify(answer)));
      const typed = request?.answers.filter((answer) => !known.has(JSON.stringify(answer))) ?? [];
      return [...kept, ...typed];
    },
  };
  return store;
}

// Records lie in a working tree, and leave with it or with its branch. A copy that all worktrees
// share lets a round remember them. The gate never reads it.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Repository } from '@ship-gate/core';
import {
  checkFolder,
  loadRecords,
  MAX_RECORD,
  privateFolder,
  RECORDS_FOLDER,
  type ReviewRecord,
  readBytes,
  writeAtomically,
} from '@ship-gate/gate';
import { makeRoom } from './folders.ts';

/** The files of a review, in the order that makes a crash between two of them safe. */
export const ENDINGS = ['-result.md', '-receipt.json', '.md'];
const SHELF = 'records';

/** Copies the files of the code review at `stem`, a request's path less its ending. */
export async function copyRecord(repository: Repository, stem: string): Promise<void> {
  if (posix.dirname(stem) !== RECORDS_FOLDER) return;
  await copyFiles(
    join(repository.root, stem),
    privateFolder(repository, SHELF, posix.basename(stem)),
  );
}

/** The copies of the reviews that are not among `records`, each with the path that it would have. */
export async function loadCopies(
  repository: Repository,
  records: readonly ReviewRecord[],
): Promise<ReviewRecord[]> {
  await makeRoom(repository, SHELF);
  const here = new Set(records.map(({ name }) => name));
  const shelf = { ...repository, root: privateFolder(repository) };
  // Damaged copies are lost copies, and no reason to refuse a round.
  const copies = await loadRecords(shelf, { workingTree: true }, SHELF).catch(() => []);
  return copies
    .filter(({ name }) => !here.has(name))
    .map((copy) => ({ ...copy, file: `${RECORDS_FOLDER}/${copy.name}.md` }));
}

/** Puts a copy back in this working tree, and overwrites nothing. */
export async function restoreCopy(repository: Repository, name: string): Promise<void> {
  checkFolder(repository.root, RECORDS_FOLDER);
  const stem = join(repository.root, RECORDS_FOLDER, name);
  const missing = ENDINGS.filter((ending) => !existsSync(stem + ending));
  await copyFiles(privateFolder(repository, SHELF, name), stem, missing);
}

async function copyFiles(from: string, to: string, endings = ENDINGS): Promise<void> {
  for (const ending of endings) {
    const bytes = readBytes(from + ending, MAX_RECORD);
    if (bytes) await writeAtomically(to + ending, bytes);
  }
}

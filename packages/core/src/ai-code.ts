// The top-level `.ai/` is outside the fingerprint and the tree, so that notes and records are free.
// A script there ships all the same, so it is named beside them.
import { hash } from 'node:crypto';
import { type Dirent, lstatSync, readdirSync } from 'node:fs';
import { commitEntries } from './commit.ts';
import { decodeEntries, type Entry, isAiCode, isRecord, type RawEntry, RECORDS } from './entry.ts';
import { onDisk, pathBytes, type RawPath } from './path.ts';
import type { Repository } from './repository.ts';
import { readWorkingTree } from './working-tree/read.ts';

/** The files in `.ai/` on disk that are neither notes nor records, and that git does not ignore. */
export async function readAiCode(repository: Repository): Promise<Entry[]> {
  const { root } = repository;
  const isFolder = lstatSync(onDisk(root, RECORDS), { throwIfNoEntry: false })?.isDirectory();
  // Most repositories have none, and are spared a git process.
  if (!isFolder || !mayHoldCode(root, RECORDS)) return [];
  return decodeEntries(await readWorkingTree(repository, 'ai-code'));
}

/** The same files of a commit, whose root folder holds `top`. */
export async function aiCodeOfCommit(
  repository: Repository,
  commit: string,
  top: readonly RawEntry[],
): Promise<Entry[]> {
  if (!top.some(isRecord)) return [];
  const entries = await commitEntries(repository, commit, isRecord);
  return decodeEntries(entries.filter(({ path }) => isAiCode(path)));
}

/** One name for the code in `.ai/` among `entries`. Empty where there is none. */
export function aiCodeDigest(entries: readonly Entry[]): string {
  const lines = entries
    .filter(({ path }) => isAiCode(path))
    .map(({ mode, id, fingerprint = '', path }) => `${mode} ${id}${fingerprint} ${path}\0`);
  return lines.length > 0 ? hash('sha256', pathBytes(lines.join(''))) : '';
}

function mayHoldCode(root: string, folder: RawPath): boolean {
  let children: Dirent[];
  try {
    children = readdirSync(onDisk(root, folder), { withFileTypes: true, encoding: 'latin1' });
  } catch {
    // Git knows whether this folder is ignored. If it is not, the listing fails with the cause.
    return true;
  }
  return children.some((child) => {
    const path = `${folder}/${child.name}`;
    return child.isDirectory() ? mayHoldCode(root, path) : isAiCode(path);
  });
}

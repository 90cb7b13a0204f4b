import {
  closeSync,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
} from 'node:fs';
import { join, posix } from 'node:path';
import { isRegularFile, type Repository, ShipGateError, setAsideFix } from '@ship-gate/core';
import { findInCommit, readEntries } from '../files/commit.ts';
import { decodeText, fileError, MEGABYTE, readText, tooLarge } from '../files/text.ts';
import { malformedRecord } from './malformed.ts';

export const RECORDS_FOLDER = '.ai/codex';
export const MAX_RECORD = 16 * MEGABYTE;

/** Where records are read from. With both, the working tree's win. */
export interface Source {
  workingTree: boolean;
  commit?: string;
}

/** A regular file at a repository-relative path, reached through no link. */
export async function readInside(
  repository: Repository,
  { workingTree, commit }: Source,
  path: string,
): Promise<string | undefined> {
  const file = join(repository.root, path);
  if (workingTree && existsSync(file)) {
    const isReal = realpathSync(file) === join(realpathSync(repository.root), path);
    return isReal && lstatSync(file).isFile() ? readText(file, MAX_RECORD) : undefined;
  }
  const entry = commit && (await findInCommit(repository, commit, path));
  const [bytes] = await readEntries(
    repository,
    entry && isRegularFile(entry.mode) ? [entry] : [],
    MAX_RECORD,
  );
  return bytes && decodeText(bytes);
}

/** Refuses a records folder that is a link or a file: records stay inside the repository. */
export function checkFolder(root: string, folder: string): void {
  if (folder === '.' || folder === '') return;
  checkFolder(root, posix.dirname(folder));
  if (lstatSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory() === false) {
    const message = `${folder} must be a real folder: records live there.`;
    const fix = setAsideFix(join(root, folder), 'moved');
    throw new ShipGateError('malformed-record', message, { fix });
  }
}

/** The names of the wanted files directly in a folder of the working tree. */
export function listOnDisk(
  root: string,
  folder: string,
  isWanted: (name: string) => boolean,
): string[] {
  try {
    checkFolder(root, folder);
    if (!existsSync(join(root, folder))) return [];
    const entries = readdirSync(join(root, folder), { withFileTypes: true }).filter(
      (entry) => !entry.isDirectory() && isWanted(entry.name),
    );
    const special = entries.find((entry) => !entry.isFile());
    if (special) throw malformedRecord(`${folder}/${special.name}`, 'is not a regular file');
    return entries.map(({ name }) => name);
  } catch (cause) {
    throw fileError('unreadable', `Cannot read ${folder}`, cause);
  }
}

/** Reads what `listOnDisk` found. Thousands of files share one buffer, and need no `stat`. */
export function diskReader(root: string): (path: string) => string {
  let buffer: Buffer | undefined;
  return (path) => {
    buffer ??= Buffer.allocUnsafeSlow(MAX_RECORD + 1);
    try {
      const size = fill(buffer, `${root}/${path}`);
      if (size > MAX_RECORD) throw tooLarge(path, MAX_RECORD);
      return decodeText(buffer.subarray(0, size));
    } catch (cause) {
      throw fileError('unreadable', `Cannot read ${path}`, cause);
    }
  };
}

function fill(buffer: Buffer, file: string): number {
  const descriptor = openSync(file, 'r');
  try {
    for (let size = 0; ; ) {
      const count = readSync(descriptor, buffer, size, buffer.length - size, size);
      if (count === 0) return size;
      size += count;
    }
  } finally {
    closeSync(descriptor);
  }
}

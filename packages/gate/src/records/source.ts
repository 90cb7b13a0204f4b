import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Entry, type Repository, ShipGateError } from '@ship-gate/core';
import { decodeText, fileError, MEGABYTE, readText, refuseLarge } from '../files/text.ts';
import { malformedRecord } from './envelope.ts';

export const RECORDS_FOLDER = '.ai/codex';
export const MAX_RECORD = 16 * MEGABYTE;

/** Where records are read from. With both, the working tree's win. */
export interface Source {
  workingTree: boolean;
  commit?: string;
}

/** The text of each file directly in `folder` whose name is wanted, by name. */
export async function readFolder(
  repository: Repository,
  source: Source,
  folder: string,
  isWanted: (name: string) => boolean,
): Promise<Map<string, string>> {
  const texts = source.workingTree ? readFromDisk(repository.root, folder, isWanted) : new Map();
  if (!source.commit) return texts;
  const entries = (await repository.listFolder(source.commit, folder)).filter(({ path }) => {
    const name = posix.basename(path);
    return isWanted(name) && !texts.has(name);
  });
  const special = entries.find((entry) => !isRegular(entry));
  if (special) throw malformedRecord(special.path, 'is committed as a link');
  const blobs = entries.length > 0 ? await repository.readBlobs(entries.map(({ id }) => id)) : [];
  for (const [index, { path }] of entries.entries()) {
    const bytes = blobs[index] ?? Buffer.alloc(0);
    refuseLarge(path, bytes.length, MAX_RECORD);
    texts.set(posix.basename(path), decodeText(bytes));
  }
  return texts;
}

/** A regular file at a repository-relative path, reached through no link. */
export async function readInside(
  repository: Repository,
  source: Source,
  path: string,
): Promise<string | undefined> {
  const file = join(repository.root, path);
  if (source.workingTree && existsSync(file)) {
    const isReal = realpathSync(file) === join(realpathSync(repository.root), path);
    return isReal && lstatSync(file).isFile() ? readText(file, MAX_RECORD) : undefined;
  }
  const folder = posix.dirname(path).replace(/^\.$/, '');
  const name = posix.basename(path);
  const committed = { workingTree: false, commit: source.commit };
  return (await readFolder(repository, committed, folder, (found) => found === name)).get(name);
}

/** Refuses a records folder that is a link or a file: records stay inside the repository. */
export function checkFolder(root: string, folder: string): void {
  if (folder === '.' || folder === '') return;
  checkFolder(root, posix.dirname(folder));
  if (lstatSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new ShipGateError(
      'malformed-record',
      `${folder} must be a real folder: records live there.`,
      {
        fix: { command: `mv ${folder} ${folder}.moved`, needsPerson: true },
      },
    );
  }
}

function readFromDisk(
  root: string,
  folder: string,
  isWanted: (name: string) => boolean,
): Map<string, string> {
  const texts = new Map<string, string>();
  const absolute = join(root, folder);
  try {
    checkFolder(root, folder);
    for (const entry of existsSync(absolute)
      ? readdirSync(absolute, { withFileTypes: true })
      : []) {
      if (entry.isDirectory() || !isWanted(entry.name)) continue;
      if (!entry.isFile())
        throw malformedRecord(`${folder}/${entry.name}`, 'is not a regular file');
      const text = readText(`${absolute}/${entry.name}`, MAX_RECORD);
      if (text === undefined) throw new Error(`${entry.name} is listed but cannot be opened`);
      texts.set(entry.name, text);
    }
  } catch (cause) {
    throw fileError('unreadable', `Cannot read ${folder}`, cause);
  }
  return texts;
}

function isRegular({ mode }: Entry): boolean {
  return mode === '100644' || mode === '100755';
}

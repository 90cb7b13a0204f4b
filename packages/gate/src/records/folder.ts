import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { ShipGateError, setAsideFix } from '@ship-gate/core';
import { fileError, MEGABYTE, readText } from '../files/text.ts';

export const RECORDS_FOLDER = '.ai/codex';
export const MAX_RECORD = 16 * MEGABYTE;

/** A regular file at a path from the root, reached through no link. */
export function readOnDisk(root: string, path: string): string | undefined {
  const file = join(root, path);
  if (!existsSync(file) || realpathSync(file) !== join(realpathSync(root), path)) return undefined;
  return lstatSync(file).isFile() ? readText(file, MAX_RECORD) : undefined;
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

/** The names directly in a folder. */
export async function listFolder(folder: string): Promise<string[]> {
  try {
    return existsSync(folder) ? await readdir(folder) : [];
  } catch (cause) {
    throw fileError('unreadable', `Cannot read ${folder}`, cause);
  }
}

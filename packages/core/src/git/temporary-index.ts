import {
  constants,
  copyFileSync,
  mkdirSync,
  rm,
  rmdirSync,
  statSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { ShipGateError } from '../error.ts';
import { describeCause, isMissing, unreadable } from '../failure.ts';
import { displayPath } from '../path.ts';
import type { Location } from '../reader.ts';
import { alternates } from './blobs.ts';
import { despitePipes } from './pipes.ts';
import { type GitOptions, type GitResult, runGit, type Where } from './run.ts';

export interface TemporaryIndex {
  run(args: string[], options?: Omit<GitOptions, 'env'>): Promise<GitResult>;
  /** A folder that is removed with it. */
  scratch: string;
}

/**
 * Lets `work` run git on a copy of the index, with all that git might write sent to a
 * scratch folder. Even a listing needs this: to expand a sparse index, git writes tree objects.
 * Commands that still run when `work` ends are stopped.
 */
export async function withTemporaryIndex<T>(
  where: Location & Where,
  work: (index: TemporaryIndex) => Promise<T>,
  objects?: string,
): Promise<T> {
  const folder = await createScratchFolder();
  const ended = new AbortController();
  const signal = where.signal ? AbortSignal.any([where.signal, ended.signal]) : ended.signal;
  const started: Promise<unknown>[] = [];
  try {
    // TMPDIR may be inside the working tree, and git never lists what is named `.git`.
    const scratch = join(folder, '.git');
    const env = {
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: resolve(objects ?? scratch),
      ...alternates([join(where.commonDir, 'objects')]),
    };
    const settings = [
      `core.hooksPath=${join(scratch, 'hooks')}`,
      'core.splitIndex=false',
      'core.untrackedCache=false',
    ].flatMap((setting) => ['-c', setting]);
    copyIndex(join(where.gitDir, 'index'), env.GIT_INDEX_FILE);
    const start: TemporaryIndex['run'] = (args, options) =>
      runGit({ ...where, signal }, [...settings, ...args], { ...options, env });
    return await work({
      scratch,
      run(args, options) {
        const run = despitePipes(where.root, start(args, options)).catch(async (error) => {
          if (error.code !== 'git-failed') throw error;
          const { explainFailure } = await import('./explain-failure.ts');
          throw await explainFailure(error, where, { run: start, scratch });
        });
        started.push(run.catch(() => {}));
        return run;
      },
    });
  } finally {
    // With no reason given, Node builds a DOMException, which takes two milliseconds to load.
    ended.abort('ended');
    await Promise.all(started);
    await removeScratchFolder(folder);
  }
}

/** Most hold only the index. The rest may hold an object for every file, which takes long. */
async function removeScratchFolder(folder: string): Promise<void> {
  try {
    unlinkSync(join(folder, '.git', 'index'));
    rmdirSync(join(folder, '.git'));
    rmdirSync(folder);
  } catch {
    await promisify(rm)(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function createScratchFolder(): Promise<string> {
  try {
    // Loading it already fails where the system's folder for this is missing.
    const { dirSync } = await import('tmp-promise');
    return dirSync({ prefix: 'ship-gate', keep: true }).name;
  } catch (cause) {
    throw cannotWrite(cause);
  }
}

function cannotWrite(cause: unknown): ShipGateError {
  const problem = `Cannot write to ${displayPath(tmpdir())}: ${describeCause(cause)}.`;
  const variable = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
  return new ShipGateError('no-scratch-folder', `${problem} Set ${variable} to another folder.`, {
    cause,
  });
}

function copyIndex(index: string, copy: string): void {
  try {
    mkdirSync(dirname(copy));
    const { mtimeMs } = statSync(index);
    // Otherwise the copy is truncated first, and ext4 then writes it out before it can be removed.
    copyFileSync(index, copy, constants.COPYFILE_EXCL);
    // Git rereads files that are not older than the index. A newer copy would hide their edits.
    const seconds = Math.floor(mtimeMs / 1000);
    utimesSync(copy, seconds, seconds);
  } catch (error) {
    const isFull = /^(ENOSPC|EDQUOT)$/.test((error as NodeJS.ErrnoException).code ?? '');
    if (!isMissing(error)) throw isFull ? cannotWrite(error) : unreadable(index, error);
  }
}

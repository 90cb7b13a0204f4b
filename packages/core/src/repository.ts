import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { ShipGateError } from './error.ts';
import { isMissing, throwIfAborted, unreadable } from './failure.ts';
import { type HeadIds, locate } from './git/locate.ts';
import { createReader } from './git/reader.ts';
import type { Options } from './options.ts';
import { displayPath } from './path.ts';
import type { Location, Reader } from './reader.ts';

/** An open repository. All of it works with and without a `git` program. */
export interface Repository extends Location, Pick<Options, 'signal' | 'onProgress'> {
  hasGit: boolean;
  /** While `work` runs, one git process resolves all revisions and reads all folders and blobs. */
  withOneGit<T>(work: () => Promise<T>): Promise<T>;
  /** The commit that a revision peels to, with replace refs off; undefined if it is no commit. */
  resolveCommit(revision: string): Promise<string | undefined>;
  /** The short name of HEAD's branch, born or not; undefined if HEAD is detached. */
  currentBranch(): Promise<string | undefined>;
  /** `ask()`, or under `remembering` what it gave for the same `question` before. */
  recall<T>(question: string, ask: () => Promise<T>): Promise<T>;
  /** The bytes of each blob, in the order asked for. One past `maxBytes` throws `too-large`. */
  readBlobs(ids: readonly string[], maxBytes?: number): Promise<Buffer[]>;
  /** For this package only. */
  reader: Reader;
}

interface Opened {
  repository: Repository;
  head: HeadIds;
}

/**
 * Opens the repository whose working tree holds `cwd`. Git's location variables play no part.
 *
 * @throws `not-a-repository`, or `no-working-tree` in a bare repository and inside `.git`.
 */
export async function openRepository(options: Options = {}): Promise<Repository> {
  const repository = await openObjectStore(options);
  if (repository.root !== repository.gitDir) return repository;
  throw new ShipGateError(
    'no-working-tree',
    `${displayPath(repository.gitDir)} is git's own folder. Run this in a working tree.`,
  );
}

/** Also opens a bare repository, whose `root` is then its git folder: enough to read commits. */
export async function openObjectStore(options: Options): Promise<Repository> {
  return (await open(options, false)).repository;
}

/** Also gives as much of HEAD as could be learned on the way. */
export function openWithHead(options: Options): Promise<Opened> {
  return open(options, true);
}

async function open(options: Options, withHead: boolean): Promise<Opened> {
  const { signal, onProgress } = options;
  throwIfAborted(signal);
  const folder = realFolder(options.cwd ?? '.');
  const found = await locate(folder, signal, withHead);
  const { location, reader } = found
    ? { ...found, reader: createReader({ ...found.location, signal }) }
    : await (await import('./without-git/reader.ts')).openWithoutGit(folder, signal);
  const repository: Repository = {
    ...location,
    hasGit: found !== undefined,
    signal,
    onProgress,
    reader,
    withOneGit: reader.withOneGit,
    resolveCommit: reader.resolveCommit,
    currentBranch: reader.currentBranch,
    readBlobs: reader.readBlobs,
    recall: (_question, ask) => ask(),
  };
  return { repository, head: found?.head ?? {} };
}

export async function requireCommit(repository: Repository, revision: string): Promise<string> {
  const commit = await repository.resolveCommit(revision);
  if (commit) return commit;
  throw new ShipGateError(
    'unknown-commit',
    `${JSON.stringify(revision)} is not a commit in this repository.`,
  );
}

function realFolder(cwd: string): string {
  try {
    const folder = realpathSync.native(resolve(cwd));
    if (!statSync(folder).isDirectory()) throw new Error('not a folder');
    return folder;
  } catch (error) {
    // Node has already replaced the bytes that it could not decode.
    const isGarbled = isMissing(error) && (error as { path?: string }).path?.includes('\ufffd');
    throw unreadable(cwd, isGarbled ? 'its path is not UTF-8. Rename the folder' : error);
  }
}

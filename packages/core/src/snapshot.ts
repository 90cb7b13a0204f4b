import { commitEntries, folderEntries } from './commit.ts';
import { decodeEntries, type Entry, isRecord, type Snapshot } from './entry.ts';
import { snapshotOf } from './formula.ts';
import type { Options } from './options.ts';
import { openObjectStore, openRepository, type Repository, requireCommit } from './repository.ts';
import { readWorkingTree } from './working-tree/read.ts';

/** Which content to name. */
export interface SnapshotOptions extends Options {
  /** A revision, such as `HEAD` or a tag. Default: the working tree. */
  commit?: string;
}

/**
 * The 64 hex digits that name the paths, modes and raw bytes of a working tree or a commit, less
 * the top-level `.ai/`. Every byte is read on every call, and nothing under `.git` changes.
 *
 * @example
 * const before = await fingerprint({ cwd: 'my-project' });
 */
export async function fingerprint(options?: SnapshotOptions): Promise<string> {
  return (await snapshot(options)).fingerprint;
}

/** The fingerprint, with the entries behind it. `diffSnapshots` compares two. */
export async function snapshot(options: SnapshotOptions = {}): Promise<Snapshot> {
  return options.commit === undefined
    ? snapshotWorkingTree(await openRepository(options))
    : snapshotCommit(await openObjectStore(options), options.commit);
}

/** `snapshot` of the bytes on disk, in a repository that is already open. */
export async function snapshotWorkingTree(repository: Repository): Promise<Snapshot> {
  return snapshotOf(await readWorkingTree(repository), repository.objectFormat);
}

/** `snapshot` of a commit, in a repository that is already open. It reads no blob. */
export async function snapshotCommit(repository: Repository, commit: string): Promise<Snapshot> {
  const id = await requireCommit(repository, commit);
  const entries = await commitEntries(repository, id, (entry) => !isRecord(entry));
  return snapshotOf(entries, repository.objectFormat);
}

/** Every file of a commit, for a caller that needs no fingerprint. */
export async function listCommitFiles(repository: Repository, commit: string): Promise<Entry[]> {
  return decodeEntries(await commitEntries(repository, commit));
}

/** The files, links and submodules directly in a folder of a commit; `''` is the root. */
export async function listCommitFolder(
  repository: Repository,
  commit: string,
  folder: string,
): Promise<Entry[]> {
  return decodeEntries(await folderEntries(repository, commit, folder));
}

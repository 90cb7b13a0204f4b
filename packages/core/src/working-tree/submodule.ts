import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shlex';
import { diffSnapshots } from '../diff.ts';
import type { RawEntry, Snapshot } from '../entry.ts';
import { ShipGateError } from '../error.ts';
import { snapshotOf } from '../formula.ts';
import { findGitFolders } from '../git-folder.ts';
import { decodePath, displayPath, onDisk, type RawPath } from '../path.ts';
import { openRepository, type Repository } from '../repository.ts';

const PATHS_NAMED = 3;

type ReadEntries = (repository: Repository) => Promise<RawEntry[]>;

/**
 * The entry for a listed path that is a folder on disk: a submodule or an embedded repository.
 * Undefined where a plain folder replaced a file, since git lists the files in it.
 */
export async function readSubmodule(
  parent: Repository,
  path: RawPath,
  indexEntry: () => Promise<RawEntry | undefined>,
  readEntries: ReadEntries,
): Promise<RawEntry | undefined> {
  const name = decodePath(path);
  const root = join(parent.root, name);
  const folder = onDisk(parent.root, path);
  try {
    if (findGitFolders(root)) {
      const submodule = await openRepository({ cwd: root, signal: parent.signal });
      if (submodule.root !== realpathSync.native(root))
        throw broken('its working tree is set to another folder.');
      return { path, mode: '160000', ...(await identify(submodule, readEntries)) };
    }
    if (!existsSync(root) && existsSync(onDisk(parent.root, `${path}/.git`))) {
      throw broken('its name is not UTF-8, so git cannot be started there. Rename it.');
    }
    const listed = await indexEntry();
    if (listed?.mode !== '160000') return undefined;
    if (readdirSync(folder).length === 0) return listed;
    throw broken('it is not checked out, yet holds files that git does not see. Move them away.');
  } catch (cause) {
    if (cause instanceof ShipGateError && cause.code === 'aborted') throw cause;
    const { code = 'broken-submodule', fix } = cause instanceof ShipGateError ? cause : {};
    const message = `In submodule ${displayPath(name)}: ${(cause as Error).message}`;
    throw new ShipGateError(code, message, { fix, cause });
  }
}

/** Every byte is read here too: a submodule's index flags can hide an edit from `git status`. */
async function identify(
  submodule: Repository,
  readEntries: ReadEntries,
): Promise<Pick<RawEntry, 'id' | 'fingerprint'>> {
  const { reader, objectFormat } = submodule;
  const id = await reader.resolveCommit('HEAD');
  if (!id) throw dirty(submodule, 'there is no commit yet');
  const [stored, found] = await Promise.all([reader.listCommit(id), readEntries(submodule)]);
  const [committed, current] = [snapshotOf(stored, objectFormat), snapshotOf(found, objectFormat)];
  if (current.fingerprint === committed.fingerprint) return { id };

  const changed = await uncommittedPaths(submodule, committed, current);
  if (changed.length === 0) return { id, fingerprint: current.fingerprint };
  const named = changed.slice(0, PATHS_NAMED).map(displayPath).join(', ');
  const more = changed.length > PATHS_NAMED ? ` and ${changed.length - PATHS_NAMED} more` : '';
  throw dirty(submodule, `changes to ${named}${more} are not committed`);
}

/** Bytes and modes may differ because git converted them at checkout. Only git can tell. */
async function uncommittedPaths(submodule: Repository, committed: Snapshot, current: Snapshot) {
  const changes = diffSnapshots(committed, current);
  const pointers = new Set(committed.entries.map(({ path, id }) => `${id} ${path}`));
  const moved = current.entries.filter(
    ({ path, mode, id }) => mode === '160000' && !pointers.has(`${id} ${path}`),
  );
  const certain = [
    ...changes.filter(({ kind }) => kind === 'added' || kind === 'deleted'),
    ...moved,
  ];
  if (certain.length > 0) return [...new Set(certain.map(({ path }) => path))];
  const modified = new Set((await submodule.reader.listModified()).map(decodePath));
  return changes.map(({ path }) => path).filter((path) => modified.has(path));
}

function broken(problem: string): ShipGateError {
  return new ShipGateError('broken-submodule', problem);
}

function dirty({ root }: Repository, problem: string): ShipGateError {
  const git = `git -C ${quote(root)}`;
  const command = `${git} add --all && ${git} commit --allow-empty --message "Work in progress"`;
  return new ShipGateError('dirty-submodule', `${problem}. Commit them there, or undo them.`, {
    fix: { command, needsPerson: false },
  });
}

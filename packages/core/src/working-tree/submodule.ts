import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { commitEntries } from '../commit.ts';
import type { RawEntry } from '../entry.ts';
import { hasCode, ShipGateError } from '../error.ts';
import { snapshotOf, treeId } from '../formula.ts';
import type { HeadIds } from '../git/locate.ts';
import { findGitFolders } from '../git-folder.ts';
import { decodePath, displayPath, onDisk, type RawPath } from '../path.ts';
import { openWithHead, type Repository } from '../repository.ts';
import { broken, refuseHalfRepository, refuseStrayFiles } from './broken-submodule.ts';
import { noCommit, refuseChanges } from './dirty-submodule.ts';
import { ignoreWorktreeFix } from './nested-worktree.ts';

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
  try {
    if (findGitFolders(root)) {
      const { repository: submodule, head } = await openWithHead({
        cwd: root,
        signal: parent.signal,
      });
      if (submodule.root !== realpathSync.native(root))
        throw broken('its working tree is set to another folder.');
      return { path, mode: '160000', ...(await identify(submodule, head, readEntries)) };
    }
    if (!existsSync(root) && existsSync(onDisk(parent.root, `${path}/.git`))) {
      throw broken('its name is not UTF-8, so git cannot be started there. Rename it.');
    }
    refuseHalfRepository(root);
    const listed = await indexEntry();
    if (!listed) throw broken('git takes it for a repository, but it cannot be opened as one.');
    if (listed.mode !== '160000') return undefined;
    await refuseStrayFiles(parent, path);
    return listed;
  } catch (cause) {
    if (hasCode(cause, 'aborted')) throw cause;
    const { code = 'broken-submodule', fix } = cause instanceof ShipGateError ? cause : {};
    const ignore = code === 'dirty-submodule' ? ignoreWorktreeFix(parent, name) : undefined;
    const problem = ignore
      ? 'this is a linked worktree with changes, and no part of this one. Have git ignore it.'
      : (cause as Error).message;
    const message = `In submodule ${displayPath(name)}: ${problem}`;
    throw new ShipGateError(code, message, { fix: ignore ?? fix, cause });
  }
}

/** Every byte is read here too: a submodule's index flags can hide an edit from `git status`. */
async function identify(
  submodule: Repository,
  head: HeadIds,
  readEntries: ReadEntries,
): Promise<Pick<RawEntry, 'id' | 'fingerprint'>> {
  const { reader, objectFormat } = submodule;
  const id = head.commit ?? (await reader.resolveCommit('HEAD'));
  if (!id) throw noCommit(submodule);
  const found = await readEntries(submodule);
  // Where the tree says all that the fingerprint does, the commit need not be listed.
  const isPlain = !found.some(({ isSparse, fingerprint }) => isSparse || fingerprint);
  if (isPlain && treeId(found, objectFormat) === head.tree) return { id };

  const committed = snapshotOf(await commitEntries(submodule, id), objectFormat);
  const current = snapshotOf(found, objectFormat);
  if (current.fingerprint === committed.fingerprint) return { id };
  await refuseChanges(submodule, committed.entries, current.entries);
  return { id, fingerprint: current.fingerprint };
}

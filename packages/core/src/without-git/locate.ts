import { dirname, resolve } from 'node:path';
import { needsGit, notARepository } from '../failure.ts';
import { asGitFolder, findGitFolders, readOptional } from '../git-folder.ts';
import type { Location } from '../reader.ts';
import { type GitConfig, readConfig } from './config.ts';

/** Finds the repository around `start` as git would, and refuses formats that need git. */
export async function locate(start: string): Promise<{ location: Location; config: GitConfig }> {
  const { top, ...folders } = search(start, start);
  const config = await readConfig(folders);
  const format = config.get('extensions.objectformat') ?? 'sha1';
  if (format !== 'sha1') throw needsGit(`A ${format} repository`);
  const refs = config.get('extensions.refstorage') ?? 'files';
  if (refs !== 'files') throw needsGit(`A repository with ${refs} refs`);

  // A linked worktree shares the config, but not these two settings.
  const isMain = folders.gitDir === folders.commonDir;
  const workTree = isMain ? config.get('core.worktree') : undefined;
  if (workTree && top !== folders.gitDir && resolve(folders.gitDir, workTree) !== top) {
    throw needsGit('A working tree that core.worktree sets');
  }
  const root = isMain && config.isTrue('core.bare') ? folders.gitDir : top;
  return { location: { root, ...folders, objectFormat: 'sha1' }, config };
}

function search(folder: string, start: string): { top: string; gitDir: string; commonDir: string } {
  const folders = findGitFolders(folder) ?? asGitFolder(folder);
  if (folders) return { top: folder, ...folders };
  // A `.git` file that leads nowhere ends git's search too.
  const isLast = dirname(folder) === folder || readOptional(resolve(folder, '.git'));
  if (isLast) throw notARepository(start);
  return search(dirname(folder), start);
}

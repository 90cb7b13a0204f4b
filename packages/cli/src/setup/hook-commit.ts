import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { git, type Repository } from '@ship-gate/core';
import { isExecutable, type Step } from './edit.ts';
import { askGit, isInWorkingTree, shortPath } from './project.ts';

/** The hook's files that belong in a commit, as paths from the root. */
export async function filesToCommit(
  repository: Repository,
  files: string[],
  huskyFolder: string | undefined,
): Promise<string[]> {
  const paths: string[] = [];
  for (const file of files
    .map(throughFolderLinks)
    .filter((each) => isInWorkingTree(repository, each))) {
    const path = shortPath(repository, file);
    if (!(await askGit(repository, 'check-ignore', '--', `./${path}`))) paths.push(path);
  }
  if (!huskyFolder || !existsSync(huskyFolder)) return paths;
  // Husky ignores its shims. They go in too, unless the user ignores the hook itself.
  const shims = throughFolderLinks(join(huskyFolder, '_'));
  if (!paths.includes(shortPath(repository, join(shims, '../pre-push')))) return paths;
  const names = existsSync(shims) ? readdirSync(shims) : [];
  return [...paths, ...names.map((name) => shortPath(repository, join(shims, name)))];
}

// Git knows no path that leads through a link.
function throughFolderLinks(file: string): string {
  return join(realpathSync.native(dirname(file)), basename(file));
}

/** An untracked hook is missing from a new worktree, and `git clean` or `git stash` removes it. */
export async function stage(repository: Repository, paths: string[]): Promise<Step[]> {
  if (paths.length === 0) return [];
  const entries = () => askGit(repository, '--literal-pathspecs', 'ls-files', '-s', '--', ...paths);
  const before = await entries();
  const programs = paths.filter((path) => {
    const file = join(repository.root, path);
    return isExecutable(file) && lstatSync(file).isFile();
  });
  await git(repository, ['update-index', '--add', '--', ...paths]);
  // Where core.filemode is off, git would store the hook as a plain file, and then skip it.
  await git(repository, ['update-index', '--chmod=+x', '--', ...programs]);
  if ((await entries()) === before) return [];
  const folders = new Set(paths.map((path) => path.replace(/(\/_|\/pre-push)?\/[^/]*$/, '')));
  const why = 'so that every worktree and clone has the hook';
  return [{ action: 'staged', target: [...folders].join(', '), why }];
}

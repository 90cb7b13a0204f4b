import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { git, type Options, openRepository, type Repository } from '@ship-gate/core';

/** The name of the relay's folder, in the git folder. */
export const RELAY = 'ship-gate-hooks';

/** A repository, as set-up sees it. Folders are absolute. */
export interface Project {
  repository: Repository;
  /** The nearest folder with a package.json, from where the command runs up to the root. */
  packageFolder: string | undefined;
  /** The folder in which git looks for hooks now, by itself or through the relay. */
  hooksFolder: string;
  /** Whether `core.hooksPath` chose that folder. */
  hasHooksPath: boolean;
}

export async function openProject(options: Options): Promise<Project> {
  const repository = await openRepository(options);
  // The pattern has no slash, since Git for Windows' shell would take `!/…` for a path.
  const hooksPath = await gitSetting(repository, '--type=path', 'core.hooksPath', `!${RELAY}$`);
  return {
    repository,
    packageFolder: findPackage(realpathSync.native(options.cwd ?? '.'), repository.root),
    hooksFolder: hooksPath ? resolve(repository.root, hooksPath) : ownHooksFolder(repository),
    hasHooksPath: hooksPath !== '',
  };
}

/** Where git looks for hooks unless it is told otherwise. All worktrees share it. */
export function ownHooksFolder(repository: Repository): string {
  return join(repository.commonDir, 'hooks');
}

/** The folder from which git starts this worktree's hooks, which may be the relay. */
export async function activeHooksFolder(repository: Repository): Promise<string> {
  const hooksPath = await gitSetting(repository, '--type=path', 'core.hooksPath');
  return hooksPath ? resolve(repository.root, hooksPath) : ownHooksFolder(repository);
}

/** The text that git prints, or '' where it answers no. */
export async function askGit(repository: Repository, ...args: string[]): Promise<string> {
  return (await git(repository, args, { okExitCodes: [0, 1] })).toString().trimEnd();
}

export function gitSetting(repository: Repository, ...args: string[]): Promise<string> {
  return askGit(repository, 'config', '--get', ...args);
}

/** A path as git and people write it: from the root where it is below it, with forward slashes. */
export function shortPath({ root }: Repository, file: string): string {
  return (isInside(root, file) ? relative(root, file) : file).replaceAll(sep, '/');
}

/** Whether a commit could hold this file. */
export function isInWorkingTree({ root, commonDir }: Repository, file: string): boolean {
  return isInside(root, file) && !isInside(commonDir, file);
}

/** Whether the file is in this working tree or in the git folder. */
export function isOwn({ root, commonDir }: Repository, file: string): boolean {
  return isInside(root, file) || isInside(commonDir, file);
}

export function isInside(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}

function findPackage(folder: string, root: string): string | undefined {
  if (!isInside(root, folder)) return undefined;
  if (existsSync(join(folder, 'package.json'))) return folder;
  return folder === dirname(folder) ? undefined : findPackage(dirname(folder), root);
}

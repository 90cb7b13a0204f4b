import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isForbidden, isMissing, unreadable } from './failure.ts';
import type { Location } from './reader.ts';

type GitFolders = Pick<Location, 'gitDir' | 'commonDir'>;

const PARTS = ['objects', 'refs'];

/** The git folders of a working tree that begins exactly at `folder`, by git's own test. */
export function findGitFolders(folder: string, parts = PARTS): GitFolders | undefined {
  const dotGit = join(folder, '.git');
  if (!existsSync(dotGit)) return undefined;
  if (!statSync(dotGit).isFile()) return asGitFolder(dotGit, parts);
  const target = readLine(dotGit)?.match(/^gitdir: (.+)/s)?.[1];
  return target ? asGitFolder(resolve(folder, target), parts) : undefined;
}

/**
 * Whether git, when given a scratch object folder, takes `folder` for a repository and so lists
 * nothing in it. It then does not look for `objects`.
 */
export function passesForRepository(folder: string): boolean {
  return findGitFolders(folder, ['refs']) !== undefined;
}

/** `folder` as a git folder, if it has what git needs of one. */
export function asGitFolder(folder: string, parts = PARTS): GitFolders | undefined {
  if (!/^(ref:\s*refs\/|[0-9a-fA-F]{40})/.test(readHead(folder) ?? '')) return undefined;
  const gitDir = realpathSync.native(folder);
  const commonDir = resolve(gitDir, readLine(join(gitDir, 'commondir')) ?? '.');
  const isWhole = parts.every((name) => existsSync(join(commonDir, name)));
  return isWhole ? { gitDir, commonDir } : undefined;
}

/** HEAD as text. Under `core.preferSymlinkRefs` it is a link, which dangles once refs are packed. */
export function readHead(gitDir: string): string | undefined {
  const file = join(gitDir, 'HEAD');
  try {
    return lstatSync(file).isSymbolicLink() ? `ref: ${readlinkSync(file)}` : readLine(file);
  } catch (error) {
    // Git, too, takes a folder that it cannot enter for no git folder.
    if (isMissing(error) || isForbidden(error)) return undefined;
    throw error;
  }
}

/** The text of one of git's one-line files, if it is there. */
export function readLine(file: string): string | undefined {
  return readOptional(file)
    ?.toString()
    .replace(/[\r\n]+$/, '');
}

export function readOptional(file: string | Buffer): Buffer | undefined {
  try {
    return statSync(file).isFile() ? readFileSync(file) : undefined;
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw unreadable(file.toString(), error);
  }
}

/** For the user's own files, which git skips if it may not read them. */
export function readIfAllowed(file: string): Buffer | undefined {
  try {
    return readOptional(file);
  } catch (error) {
    if (isForbidden((error as Error).cause)) return undefined;
    throw error;
  }
}

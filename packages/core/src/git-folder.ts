import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isMissing, unreadable } from './failure.ts';
import type { Location } from './reader.ts';

type GitFolders = Pick<Location, 'gitDir' | 'commonDir'>;

/** The git folders of a working tree that begins exactly at `folder`, by git's own test. */
export function findGitFolders(folder: string): GitFolders | undefined {
  const dotGit = join(folder, '.git');
  if (!existsSync(dotGit)) return undefined;
  if (!statSync(dotGit).isFile()) return asGitFolder(dotGit);
  const target = readLine(dotGit)?.match(/^gitdir: (.+)/s)?.[1];
  return target ? asGitFolder(resolve(folder, target)) : undefined;
}

/** `folder` as a git folder, if it has what git needs of one. */
export function asGitFolder(folder: string): GitFolders | undefined {
  if (!existsSync(join(folder, 'HEAD'))) return undefined;
  const gitDir = realpathSync.native(folder);
  const commonDir = resolve(gitDir, readLine(join(gitDir, 'commondir')) ?? '.');
  const isWhole =
    ['objects', 'refs'].every((name) => existsSync(join(commonDir, name))) &&
    /^(ref:\s*refs\/|[0-9a-f]{40})/.test(readLine(join(gitDir, 'HEAD')) ?? '');
  return isWhole ? { gitDir, commonDir } : undefined;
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

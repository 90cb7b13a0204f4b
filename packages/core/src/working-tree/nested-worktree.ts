import { join } from 'node:path';
import { type Fix, makeFix } from '../fix.ts';
import { findGitFolders } from '../git-folder.ts';
import type { Location } from '../reader.ts';

/** Where `path` is a linked worktree of the same repository, what makes this clone ignore it. */
export function ignoreWorktreeFix({ root, commonDir }: Location, path: string): Fix | undefined {
  if (findGitFolders(join(root, path))?.commonDir !== commonDir) return undefined;
  return makeFix([['ship-gate', 'ignore', path]], { folder: root });
}

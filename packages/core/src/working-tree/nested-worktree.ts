import { join } from 'node:path';
import { quote } from 'shlex';
import type { Fix } from '../error.ts';
import { findGitFolders } from '../git-folder.ts';
import type { Location } from '../reader.ts';

/** Where `path` is a linked worktree of the same repository, what makes this clone ignore it. */
export function ignoreWorktreeFix({ root, commonDir }: Location, path: string): Fix | undefined {
  if (findGitFolders(join(root, path))?.commonDir !== commonDir) return undefined;
  const pattern = `/${path.replace(/[*?[\\]/g, '\\$&').replaceAll('\n', '?')}/`;
  const info = join(commonDir, 'info');
  const steps = [
    `mkdir -p ${quote(info)}`,
    `printf '\\n%s\\n' ${quote(pattern)} >> ${quote(join(info, 'exclude'))}`,
    // `git add --all` may have taken it for a submodule.
    `git -C ${quote(root)} update-index --force-remove -- ${quote(path)}`,
  ];
  return { command: steps.join(' && '), needsPerson: false };
}

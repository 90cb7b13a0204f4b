import { existsSync } from 'node:fs';
import { git, openRepository, type Repository } from '@ship-gate/core';

/** The other worktree that has `branch` checked out, and so holds its records. */
export async function worktreeOf(
  repository: Repository,
  branch: string,
): Promise<Repository | undefined> {
  if (!repository.hasGit) return undefined;
  const format = '--format=%(worktreepath)';
  const output = await git(repository, ['for-each-ref', format, `refs/heads/${branch}`]);
  const cwd = output.toString().trimEnd();
  if (!cwd || !existsSync(cwd)) return undefined;
  const other = await openRepository({ cwd, signal: repository.signal });
  return other.root === repository.root ? undefined : other;
}

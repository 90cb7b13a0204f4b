import { aiCodeDigest, git, identifyCommit, type Repository, splitPaths } from '@ship-gate/core';
import { type History, inherit } from '../history/history.ts';
import type { Lineage } from '../history/lineage.ts';
import { type HistorySource, readHistory } from '../history/read-history.ts';
import { worktreeOf } from '../subject/subject.ts';

/** Where the checked-out branch stands among the rounds. */
export interface Position {
  branch: string | undefined;
  history: History;
}

/** It reads no file of the working tree. */
export async function readPosition(session: HistorySource): Promise<Position> {
  const { repository, rounds, lastFinding } = session;
  const [branch, head] = await Promise.all([
    repository.currentBranch(),
    repository.resolveCommit('HEAD'),
  ]);
  if (!head || !repository.hasGit) {
    const branches = branch === undefined ? [] : [branch];
    const commits = { head, mergeBase: undefined, unmerged: [], merged: [] };
    return { branch, history: { rounds, identities: [], branches, lastFinding, ...commits } };
  }
  const { tree, aiCode: entries } = await identifyCommit(repository, head);
  const aiCode = aiCodeDigest(entries);
  const identity = { tree, aiCode, branch };
  const worktree = worktreeOf(repository, branch);
  const subject = { head, worktree, tree, identity, aiCode: { git: aiCode, disk: aiCode } };
  return { branch, history: await readHistory(session, subject) };
}

/** What the next round would take over. `uncommitted` are the paths that differ from HEAD. */
export async function readLineage(
  repository: Repository,
  history: History,
  uncommitted: readonly string[],
): Promise<Lineage> {
  const { head, mergeBase } = history;
  const lineage = inherit(history, undefined, undefined);
  if (lineage.refusals === 0 || !head || !mergeBase) return lineage;
  // The count starts again once the refused work is gone.
  const names = await git(repository, ['diff-tree', '-r', '-z', '--name-only', mergeBase, head]);
  const work = [...splitPaths(names), ...uncommitted];
  return inherit(history, undefined, work);
}

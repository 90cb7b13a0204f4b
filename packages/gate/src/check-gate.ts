import { type Options, requireCommit } from '@ship-gate/core';
import { explainCommit } from './decision/explain-commit.ts';
import type { Decision } from './decision/gate-decision.ts';
import { type Grounds, openGrounds } from './decision/grounds.ts';
import { withHints } from './decision/hints.ts';
import { judgeCommit } from './decision/judge-commit.ts';
import { judgeWorkingTree } from './decision/judge-working-tree.ts';
import { withSyncFirst } from './decision/sync-first.ts';

export interface CheckOptions extends Options {
  /** Judge this commit instead of the working tree. */
  commit?: string;
  /** Take the config and the signers only from this revision, which the change cannot edit. */
  policy?: string;
  /** With `commit` and `policy`: the commit that a branch moves from. A forced move is one step. */
  replaces?: string;
  /** With `policy`, under an audit: ask for a chain from its start, as for a tag. */
  isRelease?: boolean;
}

/**
 * Decides whether the working tree, or a commit, is exactly what a reviewer approved.
 * Ship only if `open` is true.
 *
 * @throws {ShipGateError} where it cannot tell, as for a broken config or a failing git.
 */
export async function checkGate(options: CheckOptions = {}): Promise<Decision> {
  const grounds = await openGrounds(options, { needsWorkingTree: options.commit === undefined });
  return grounds.repository.withOneGit(() => checkWith(grounds, options));
}

/** `checkGate`, for a caller that has read the records already. */
export async function checkWith(grounds: Grounds, options: CheckOptions = {}): Promise<Decision> {
  const { commit: typed, replaces: old } = options;
  const { repository, rules } = grounds;
  if (typed === undefined)
    return withSyncFirst(await withHints(grounds, await judgeWorkingTree(grounds)), rules);
  const [commit, branch, replaces] = await Promise.all([
    requireCommit(repository, typed),
    repository.currentBranch(),
    old === undefined ? old : requireCommit(repository, old),
  ]);
  const purpose = rules.policy && !options.isRelease ? 'change' : 'release';
  // The fix is run in the author's clone, where CI's `HEAD` is another commit.
  const revision = rules.policy ? commit.slice(0, 12) : typed;
  const named = { commit, branch, revision, purpose, replaces } as const;
  const decision = await explainCommit(grounds, named, await judgeCommit(grounds, named));
  return withSyncFirst(decision, rules);
}

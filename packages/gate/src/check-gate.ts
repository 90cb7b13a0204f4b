import { type Options, openRepository, requireCommit } from '@ship-gate/core';
import { explainCommit } from './decision/explain-commit.ts';
import type { Decision } from './decision/gate-decision.ts';
import { loadGrounds } from './decision/grounds.ts';
import { judgeCommit } from './decision/judge-commit.ts';
import { judgeWorkingTree } from './decision/judge-working-tree.ts';

export interface CheckOptions extends Options {
  /** Judge this commit instead of the working tree. */
  commit?: string;
  /** Take the config and the signers only from this revision, which the change cannot edit. */
  policy?: string;
}

/**
 * Decides whether the working tree, or a commit, is exactly what a reviewer approved.
 * Ship only if `open` is true.
 *
 * @throws {ShipGateError} where it cannot tell, as for a broken config or a failing git.
 */
export async function checkGate(options: CheckOptions = {}): Promise<Decision> {
  const repository = await openRepository(options);
  const { commit: typed, policy } = options;
  if (typed === undefined) return judgeWorkingTree(await loadGrounds(repository, policy));
  const [commit, branch, grounds] = await Promise.all([
    requireCommit(repository, typed),
    repository.currentBranch(),
    loadGrounds(repository, policy),
  ]);
  // CI's name for the commit means nothing in the author's clone.
  const named = { commit, branch, revision: policy === undefined ? typed : commit.slice(0, 12) };
  return explainCommit(grounds, named, await judgeCommit(grounds, named));
}

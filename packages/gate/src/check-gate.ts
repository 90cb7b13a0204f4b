import { type Options, openRepository, requireCommit } from '@ship-gate/core';
import type { Decision } from './decision/gate-decision.ts';
import { judgeCommit } from './decision/judge-commit.ts';
import { judgeWorkingTree } from './decision/judge-working-tree.ts';
import { loadSetting } from './decision/setting.ts';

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
  if (options.commit === undefined) {
    return judgeWorkingTree(await loadSetting(repository, options.policy));
  }
  const [commit, branch, setting] = await Promise.all([
    requireCommit(repository, options.commit),
    repository.currentBranch(),
    loadSetting(repository, options.policy),
  ]);
  return judgeCommit(setting, { commit, branch });
}

import { type Options, openRepository } from '@ship-gate/core';
import type { Decision } from './decision/gate-decision.ts';
import { judgeWorkingTree } from './decision/judge-working-tree.ts';
import { loadSetting } from './decision/setting.ts';
import { judgeRefs, type RefDecision } from './push/judge-refs.ts';
import { parseRefLines } from './push/ref-lines.ts';

export interface PushOptions extends Options {
  /** What git wrote to the hook's stdin. With no line, HEAD is judged unless the remote has it. */
  refLines: string;
  /** The hook's first argument: the remote's name, or its URL. */
  remote?: string;
}

export interface PushDecision {
  /** True only if every ref may be pushed. */
  open: boolean;
  refs: RefDecision[];
  /** Set where the checked-out commit passed, so that the working tree had to pass too. */
  workingTree?: Decision;
}

/**
 * Decides on a push, as a pre-push hook does: each ref by the commit that it sends.
 * It runs no reviewer and uses no network.
 *
 * @throws {ShipGateError} where it cannot tell.
 */
export async function checkPush(options: PushOptions): Promise<PushDecision> {
  const lines = parseRefLines(options.refLines);
  const repository = await openRepository(options);
  const [head, branch, setting] = await Promise.all([
    repository.resolveCommit('HEAD'),
    repository.currentBranch(),
    loadSetting(repository),
  ]);
  const refs = await judgeRefs(setting, { lines, head, branch, remote: options.remote });
  const sendsHead = refs.some((ref) => ref.open && 'commit' in ref && ref.commit === head);
  const mustMatch = sendsHead && setting.rules.config.push.workingTree === 'match';
  const workingTree = mustMatch ? await judgeWorkingTree(setting) : undefined;
  return { open: refs.every((ref) => ref.open) && workingTree?.open !== false, refs, workingTree };
}

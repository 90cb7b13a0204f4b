import {
  type Options,
  openRepository,
  type Repository,
  remembering,
  shipGateFix,
} from '@ship-gate/core';
import type { Config } from './config/config.ts';
import { refList } from './config/globs.ts';
import type { Decision } from './decision/gate-decision.ts';
import { loadGrounds } from './decision/grounds.ts';
import { explainWorkingTree } from './decision/judge-working-tree.ts';
import { approvedConfig } from './decision/loosening.ts';
import { matchWorkingTree } from './decision/match-working-tree.ts';
import { judgeRefs, type RefDecision } from './push/judge-refs.ts';
import { parseRefLines, type RefLine } from './push/ref-lines.ts';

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
  /** Set where the checked-out commit passed on a review of the working tree, which must still hold. */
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
  const repository = remembering(await openRepository(options));
  return repository.withOneGit(() => judgePush(repository, lines, options.remote));
}

async function judgePush(
  repository: Repository,
  lines: RefLine[],
  remote: string | undefined,
): Promise<PushDecision> {
  const [head, branch, grounds] = await Promise.all([
    repository.resolveCommit('HEAD'),
    repository.currentBranch(),
    loadGrounds(repository),
  ]);
  const { push } = grounds.rules.config;
  // Only a push that the config lets off needs to know whether that config counts.
  let approved: Promise<Config> | undefined;
  const approvedPush = async (): Promise<Config['push']> => {
    approved ??= approvedConfig(grounds);
    return (await approved).push;
  };
  const isListed = refList(push.refs);
  const refs = await judgeRefs(grounds, {
    lines,
    head,
    branch,
    remote,
    async gating(ref) {
      if (isListed(ref)) return 'gated';
      return refList((await approvedPush()).refs)(ref) ? 'unapproved' : 'not-gated';
    },
  });

  const open = refs.every((ref) => ref.open);
  const restsOnDisk = refs.some(
    (ref) => 'commit' in ref && ref.commit === head && isReviewOfDisk(ref.decision),
  );
  if (
    !restsOnDisk ||
    (push.workingTree === 'ignore' && (await approvedPush()).workingTree === 'ignore')
  ) {
    return { open, refs };
  }
  const onDisk = await explainWorkingTree(grounds, await matchWorkingTree(grounds));
  const fix = shipGateFix('review', '--commit', 'HEAD');
  const workingTree = { ...onDisk, reasons: onDisk.reasons.map((reason) => ({ ...reason, fix })) };
  return { open: open && workingTree.open, refs, workingTree };
}

/** After a rebase or a skipped file, the commit is no working tree that was ever reviewed. */
function isReviewOfDisk({ openedBy, steps = [] }: Decision): boolean {
  return openedBy?.subject === 'working-tree' && (steps.at(-1)?.cover ?? 'reviewed') === 'reviewed';
}

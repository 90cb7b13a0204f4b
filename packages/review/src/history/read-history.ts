import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  aiCodeDigest,
  findMergeBase,
  git,
  identifyCommit,
  listAncestors,
  type Repository,
} from '@ship-gate/core';
import { defaultBranch } from '@ship-gate/gate/config';
import type { Grounds } from '@ship-gate/gate/decision';
import type { SealedReceipt } from '@ship-gate/gate/records';
import { hasLandedRebased } from '@ship-gate/gate/steps';
import type { Session } from '../round/session.ts';
import type { Subject } from '../subject/subject.ts';
import { type History, unpaidOverrides } from './history.ts';

export interface HistorySource extends Grounds, Pick<Session, 'rounds' | 'lastFinding'> {
  /** Leaves `merged` empty, for a caller that picks no base and has no override to place. */
  skipsMerged?: boolean;
}

/** Asks git where the subject stands. */
export async function readHistory(
  session: HistorySource,
  subject: Pick<Subject, 'head' | 'worktree' | 'identity' | 'tree' | 'aiCode'>,
  worker?: string,
): Promise<History> {
  const { repository, rules, rounds, lastFinding } = session;
  const { head, worktree, identity, tree, aiCode } = subject;
  const target = rules.policy?.commit ?? (await defaultBranch(repository))?.commit;
  const mergeBase =
    head === target ? head : head && target && (await findMergeBase(repository, head, target));
  // The commits behind the merge base matter only to find the rounds that were made on them.
  const needsMerged = mergeBase && rounds.length > 0 && !session.skipsMerged;
  const [unmerged, merged, reflog, atMergeBase] = await Promise.all([
    head && head !== mergeBase
      ? listAncestors(repository, [head, ...(mergeBase ? [`^${mergeBase}`] : [])])
      : [],
    needsMerged ? listAncestors(repository, [mergeBase]) : [],
    identity.branch && head ? readReflog(repository, identity.branch) : undefined,
    mergeBase ? identifyCommit(repository, mergeBase) : undefined,
  ]);
  const landed = new Set<SealedReceipt>();
  for (const round of unpaidOverrides(rounds)) {
    if (mergeBase && (await hasLandedRebased(session, round, mergeBase))) landed.add(round.receipt);
  }
  return {
    rounds,
    landed,
    identities: [identity, { tree, aiCode: aiCode.git }],
    branches:
      identity.branch === undefined ? [] : [identity.branch, ...(reflog?.formerNames ?? [])],
    branchMadeAt: reflog?.madeAt,
    head,
    worktree,
    mergeBase,
    atMergeBase: atMergeBase && {
      tree: atMergeBase.tree,
      aiCode: aiCodeDigest(atMergeBase.aiCode),
    },
    unmerged,
    merged,
    isShallow: existsSync(join(repository.commonDir, 'shallow')),
    lastFinding,
    worker,
  };
}

/** The names that a branch had before, and when it was made. */
async function readReflog(
  repository: Repository,
  branch: string,
): Promise<{ formerNames: string[]; madeAt: number | undefined }> {
  const args = ['log', '-g', '--format=%gs%n%gd', '--date=unix', '--no-show-signature'];
  const reflog = String(await git(repository, [...args, `refs/heads/${branch}`, '--']));
  const seconds = /(?:^|\n)branch: Created from .*\n.*@\{(\d+)\}\n$/.exec(reflog)?.[1];
  return {
    formerNames: reflog.match(/(?<=^Branch: renamed refs\/heads\/)\S+/gm) ?? [],
    madeAt: seconds ? Number(seconds) * 1000 : undefined,
  };
}

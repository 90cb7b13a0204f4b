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
import type { Session } from '../round/session.ts';
import type { Subject } from '../subject/subject.ts';
import type { History } from './history.ts';

/** Asks git where the subject stands. */
export async function readHistory(
  { repository, rules, rounds, lastFinding }: Session,
  subject: Subject,
  worker?: string,
): Promise<History> {
  const { head, worktree, identity, tree, aiCode } = subject;
  const target = rules.policy?.commit ?? (await defaultBranch(repository))?.commit;
  const mergeBase = head && target && (await findMergeBase(repository, head, target));
  const [unmerged, merged, formerNames, atMergeBase] = await Promise.all([
    head ? listAncestors(repository, [head, ...(mergeBase ? [`^${mergeBase}`] : [])]) : [],
    mergeBase ? listAncestors(repository, [mergeBase]) : [],
    identity.branch && head ? readFormerNames(repository, identity.branch) : [],
    mergeBase ? identifyCommit(repository, mergeBase) : undefined,
  ]);
  return {
    rounds,
    identities: [identity, { tree, aiCode: aiCode.git }],
    branches: identity.branch === undefined ? [] : [identity.branch, ...formerNames],
    head,
    worktree,
    mergeBase,
    mergeBaseAiCode: aiCodeDigest(atMergeBase?.aiCode ?? []),
    unmerged,
    merged,
    isShallow: existsSync(join(repository.commonDir, 'shallow')),
    lastFinding,
    worker,
  };
}

async function readFormerNames(repository: Repository, branch: string): Promise<string[]> {
  const reflog = await git(repository, [
    'log',
    '-g',
    '--format=%gs',
    '--no-show-signature',
    `refs/heads/${branch}`,
    '--',
  ]);
  return reflog.toString().match(/(?<=^Branch: renamed refs\/heads\/)\S+/gm) ?? [];
}

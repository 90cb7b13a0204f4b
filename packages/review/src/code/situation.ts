import { git, type Repository, type Snapshot, snapshotWorkingTree } from '@ship-gate/core';
import {
  blocks,
  type Case,
  completedAt,
  defaultBranch,
  matches,
  verdictOf,
  workingTreeCase,
} from '@ship-gate/gate';
import { type Lineage, latest, lineageOf, type Round } from '../round/lineage.ts';
import type { Session } from '../round/session.ts';
import { type Content, withContent } from '../store/content.ts';

/** The working tree, and where it stands in the history of commits and rounds. */
export interface Situation extends Session {
  snapshot: Snapshot;
  content: Content;
  branch: string | undefined;
  head: string | undefined;
  /** With the default branch. */
  mergeBase: string | undefined;
  /** What the gate would decide on now. */
  facts: Case;
}

export async function withSituation<Value>(
  session: Session,
  work: (situation: Situation) => Promise<Value>,
): Promise<Value> {
  const { repository, rules, records } = session;
  const [snapshot, branch, head, main] = await Promise.all([
    snapshotWorkingTree(repository),
    repository.currentBranch(),
    repository.resolveCommit('HEAD'),
    defaultBranch(repository),
  ]);
  const mergeBase = head && main && (await findMergeBase(repository, head, main.ref));
  const facts = await workingTreeCase(repository, rules, { snapshot, branch, records });
  return withContent(repository, snapshot, (content) =>
    work({ ...session, snapshot, content, branch, head, mergeBase, facts }),
  );
}

export async function findMergeBase(
  repository: Repository,
  a: string,
  b: string,
): Promise<string | undefined> {
  const output = await git(repository, ['merge-base', a, b], { okExitCodes: [0, 1] });
  return output.toString().trim() || undefined;
}

/** The part of a situation that says which rounds went before. */
export type Standing = Pick<Situation, 'rounds' | 'rules' | 'branch'> & {
  content: { fingerprint: string; tree?: string };
};

/** The last round on exactly this content, in either identity. */
export function sameContent({ rounds, rules, content }: Standing): Round | undefined {
  const { fingerprint, tree } = content;
  return latest(
    rounds,
    rules,
    (receipt) => matches({ receipt }, { fingerprint }) || matches({ receipt }, { tree }),
  )[0];
}

export function lastOnBranch({ rounds, rules, branch }: Standing): Round | undefined {
  return latest(rounds, rules, (receipt) => !receipt.plan && receipt.branch === branch)[0];
}

/** A round follows its branch, its content, whatever blocks it, and the rounds behind its base. */
export function codeLineage(standing: Standing, behindBase: readonly Round[]): Lineage {
  const { rounds, rules, content, branch } = standing;
  const subject = { fingerprint: content.fingerprint, branch };
  const blocking = rounds.filter((round) => !round.receipt.plan && blocks(round, subject));
  const follows = [
    lastOnBranch(standing),
    sameContent(standing),
    ...latest(blocking, rules, () => true, blocking.length),
    ...behindBase,
  ];
  return lineageOf(
    follows.filter((round) => round !== undefined),
    rounds,
  );
}

/** The unresolved requests that keep the gate shut on the working tree. */
export function blockingFiles({ facts }: Situation): string[] {
  return facts.reviews.filter((review) => blocks(review, facts.subject)).map(({ file }) => file);
}

/** What a new round settles: the requests that block, and refusals whose time nothing proves. */
export function supersededBy(situation: Situation): string[] {
  const { reviews, rules } = situation.facts;
  const undated = reviews.filter(
    (review) =>
      review.request?.status === 'resolved' &&
      completedAt(review) === undefined &&
      verdictOf(review, rules.config) === 'refused',
  );
  return [...blockingFiles(situation), ...undated.map(({ file }) => file)];
}

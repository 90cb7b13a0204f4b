import { git, type Repository, type Snapshot, snapshotWorkingTree } from '@ship-gate/core';
import {
  blocks,
  type Case,
  completedAt,
  defaultBranch,
  type Receipt,
  verdictOf,
  workingTreeCase,
} from '@ship-gate/gate';
import { recall, type Session } from '../round/session.ts';
import { type Content, withContent } from '../store/content.ts';

/** A round that a run asks for. It takes no approval that was signed without a model. */
export interface Inspection {
  /** The agent that did the work. Nothing that rests on a round of its own is taken on trust. */
  without?: string;
}

/** The working tree, and where it stands in the history of commits and rounds. */
export interface Situation extends Session {
  snapshot: Snapshot;
  content: Content;
  branch: string | undefined;
  head: string | undefined;
  /** With the policy, else with the default branch. */
  mergeBase: string | undefined;
  /** What the gate would decide on now. */
  facts: Case;
  inspection?: Inspection;
}

export async function withSituation<Value>(
  session: Session & Pick<Situation, 'inspection'> & { dryRun?: boolean },
  work: (situation: Situation) => Promise<Value>,
): Promise<Value> {
  const { repository, rules } = session;
  const [snapshot, branch, head, main] = await Promise.all([
    snapshotWorkingTree(repository),
    repository.currentBranch(),
    repository.resolveCommit('HEAD'),
    rules.policy?.commit ?? defaultBranch(repository).then((found) => found?.ref),
  ]);
  const mergeBase = head && main && (await findMergeBase(repository, head, main));
  const recalled = session.dryRun ? session : await recall(session, snapshot.fingerprint);
  const { records } = recalled;
  const facts = await workingTreeCase(repository, rules, { snapshot, branch, records });
  return withContent(repository, snapshot, (content) =>
    work({ ...session, ...recalled, snapshot, content, branch, head, mergeBase, facts }),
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

/** Whether this is an inspection, and `receipt` rests on the word of the agent whose work it is. */
export function restsOnWorker({ inspection }: Situation, { reliesOn }: Receipt): boolean {
  return reliesOn.reviewers.some(({ name }) => name === inspection?.without);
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

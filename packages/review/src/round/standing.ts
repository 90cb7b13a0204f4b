// What the gate already makes of a subject, before any round.
import { posix } from 'node:path';
import { aiCodeDigest, hasCode, identifyCommit } from '@ship-gate/core';
import {
  blocks,
  type Case,
  type CommitJudgement,
  completedAt,
  decide,
  type Grounds,
  gatherCase,
  judgeCommit,
  matches,
  type Review,
  verdictOf,
} from '@ship-gate/gate/decision';
import { findSigningKey, renderFields } from '@ship-gate/gate/records';
import type { Subject } from '../subject/subject.ts';
import { restsOn } from './reliance.ts';
import { requestOf } from './request-text.ts';
import type { Session } from './session.ts';

export function readCase(grounds: Grounds, { identity, commit, views }: Subject): Promise<Case> {
  const hasBlob = async (path: string, id: string | undefined): Promise<boolean> =>
    [views.disk, views.git].some(
      (entries) => entries.find((entry) => entry.path === path)?.id === id,
    );
  return gatherCase(grounds, identity, { commit, hasBlob });
}

/** What the gate makes of the subject's history, where the subject is a commit or is just HEAD. */
export async function readSteps(
  grounds: Grounds,
  { commit, head, identity }: Subject,
): Promise<CommitJudgement | undefined> {
  if (!head) return undefined;
  if (!commit) {
    const { tree, aiCode } = await identifyCommit(grounds.repository, head);
    if (tree !== identity.tree || aiCodeDigest(aiCode) !== identity.aiCode) return undefined;
  }
  const named = {
    commit: head,
    branch: identity.branch,
    revision: head,
    purpose: 'change',
  } as const;
  // A round can go on where the gate cannot tell: in a shallow clone, or to mend a broken config.
  return judgeCommit(grounds, named).catch((error: unknown) => {
    if (!hasCode(error, 'shallow-clone', 'bad-config')) throw error;
    return undefined;
  });
}

/**
 * The review on which the gate would open, once the proof has passed, its files on disk are
 * restored, and requests about other content are superseded.
 *
 * @param inspection In a run, only a model's own approval counts, and never the worker's.
 */
export function standingApproval(
  facts: Case,
  subject: Subject,
  inspection?: { worker?: string },
): Review | undefined {
  const { identity, rules } = facts;
  if (facts.reviews.some((review) => blocks(review, identity) && matches(review, identity)))
    return undefined;
  const reviews = facts.reviews
    .filter(({ receipt }) =>
      inspection
        ? receipt?.kind === 'review' && !restsOn(receipt.reliesOn, inspection.worker)
        : receipt?.kind !== 'override',
    )
    .map((review) =>
      review.receipt?.signer ? { ...review, request: undefined, result: undefined } : review,
    );
  const under = (proof: string | undefined): Review | undefined =>
    decide({ ...facts, reviews, rules: { ...rules, config: { ...rules.config, proof } } }).approval;
  const approval = under(rules.config.proof) ?? under(undefined);
  // A record written by hand names no tree. It covers the commit only if git stores the bytes on disk.
  const coversTree = approval?.receipt?.tree
    ? approval.receipt.tree === subject.tree
    : subject.views.git === subject.views.disk;
  return coversTree ? approval : undefined;
}

/** Puts the files of a signed review back as they were written. What lay there is kept aside. */
export async function restore(
  { store, rounds }: Session,
  { name, file, request, receipt }: Review,
): Promise<void> {
  const round = rounds.find((one) => one.receipt.open() === receipt);
  if (!round || !receipt || round.isShared) return;
  const result = store.signedResult(round);
  const resultFile = `${posix.dirname(file)}/${name}-result.md`;
  const kept = store.kept(name);
  await store.rescue([file, resultFile, `${store.folder}/${name}-receipt.json`]);
  const text =
    kept.receipt === round.receipt.text && !request?.answers.length ? kept.request : undefined;
  await store.write(name, {
    result,
    receipt: round.receipt.text,
    request: text ?? requestOf(receipt, resultFile),
  });
}

/** Copies into the store this user's receipts that lie only in the working tree, as 0.1.0 left some. */
export async function adopt({ store, rounds, plans }: Session): Promise<void> {
  const own = findSigningKey()?.publicKey;
  for (const shelf of [{ store, rounds }, plans]) {
    for (const round of shelf.rounds) {
      const isKept = round.isAtHome || round.isCommitted || round.isShared;
      if (isKept || round.receipt.keyid !== own || !round.isTrusted()) continue;
      await shelf.store.adopt(round);
    }
  }
}

/** The requests that a new round supersedes: those that block, and unsigned refusals with no date. */
export function settledBy({ identity, reviews, rules }: Case): string[] {
  const isUndated = (review: Review): boolean =>
    review.request?.status !== 'superseded' &&
    completedAt(review) === undefined &&
    verdictOf(review, rules.config) === 'refused';
  return reviews
    .filter((review) => blocks(review, identity) || isUndated(review))
    .map(({ file }) => file);
}

export async function supersede(
  { store }: Pick<Grounds, 'store'>,
  files: readonly string[],
): Promise<string[]> {
  for (const file of files) await store.append(file, renderFields({ status: 'superseded' }));
  return [...files];
}

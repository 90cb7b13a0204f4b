import { join } from 'node:path';
import { snapshotCommit } from '@ship-gate/core';
import {
  type Base,
  breaches,
  hasViews,
  loadViews,
  type Named,
  type Reliance,
  type Reviewer,
  snapshotFolder,
} from '@ship-gate/gate';
import { latest, type Round } from '../round/lineage.ts';
import type { Side } from '../store/content.ts';
import type { Situation } from './situation.ts';

const APPROVALS_TRIED = 3;

/** A place where a diff could start, and what starting there takes on trust. */
export interface Start {
  base: Base;
  side: Side;
  since: Base;
  reliesOn: Reliance;
  /** The rounds whose open findings come with it. */
  behind: Round[];
}

const NO_RELIANCE: Reliance = { reviewers: [], summarized: [], skipped: [], carriedOver: false };

export const EMPTY_TREE: Start = {
  base: { kind: 'empty' },
  side: { views: { disk: [], git: [] } },
  since: { kind: 'empty' },
  reliesOn: NO_RELIANCE,
  behind: [],
};

export async function startAtCommit({ repository }: Situation, commit: string): Promise<Start> {
  const { entries } = await snapshotCommit(repository, commit);
  const base = { kind: 'commit', commit } as const;
  return { ...EMPTY_TREE, base, since: base, side: { views: { disk: entries, git: entries } } };
}

/** Undefined if its snapshot is no longer kept, or if the policy would not accept what it rests on. */
export function startAtRound(situation: Situation, round: Round): Start | undefined {
  const { repository } = situation;
  const { fingerprint, tree, since, reliesOn } = round.receipt.open();
  const views =
    tree && isAcceptable(situation, round) && loadViews(repository, { fingerprint, tree });
  if (!tree || !views) return undefined;
  const side = {
    views,
    objects: join(snapshotFolder(repository, { fingerprint, tree }), 'objects'),
  };
  return {
    base: { kind: 'review', name: round.name, fingerprint, tree },
    side,
    since,
    reliesOn,
    behind: [round],
  };
}

/** The start that a receipt names, if it is still there. */
export async function startAtBase(situation: Situation, base: Base): Promise<Start | undefined> {
  const { repository, rounds, rules } = situation;
  if (base.kind === 'commit') {
    return (await repository.resolveCommit(base.commit))
      ? startAtCommit(situation, base.commit)
      : undefined;
  }
  if (base.kind !== 'review') return base.kind === 'empty' ? EMPTY_TREE : undefined;
  const named = rounds.filter(({ name }) => name === base.name);
  const [round] = latest(named, rules, (receipt) => receipt.fingerprint === base.fingerprint);
  return round && startAtRound(situation, round);
}

/** The latest approved snapshots: this branch's, then any. */
export function approvedStarts(situation: Situation): Start[] {
  const { repository, rounds, rules, branch } = situation;
  const kept = rounds.filter(
    ({ request, receipt: { outcome, fingerprint, tree } }) =>
      request?.status === 'resolved' &&
      outcome === 'approved' &&
      tree &&
      hasViews(repository, { fingerprint, tree }),
  );
  const approvals = new Set([
    ...latest(kept, rules, (receipt) => receipt.branch === branch),
    ...latest(kept, rules, () => true, APPROVALS_TRIED),
  ]);
  return [...approvals].flatMap((round) => startAtRound(situation, round) ?? []);
}

export function isAcceptable({ rules, facts }: Situation, { receipt }: Round): boolean {
  if (!rules.policy) return true;
  const { reliesOn, outcome } = receipt.open();
  return (
    outcome === 'overridden' || breaches(reliesOn, rules.config, facts.editedAgents).length === 0
  );
}

/** What a review rests on: its start, its reviewer, and the files that the config kept from it. */
export function relianceOf(
  { reliesOn }: Start,
  reviewer: Reviewer,
  named: readonly Named[],
): Reliance {
  const summarized = named.filter(({ why }) => why === 'summarized').map(({ path }) => path);
  return relyOn(reliesOn, { reviewers: [reviewer], summarized });
}

/** Both reliances, with nothing listed twice. */
export function relyOn(start: Reliance, more: Partial<Reliance>): Reliance {
  const reviewers = [...start.reviewers, ...(more.reviewers ?? [])];
  const key = ({ name, command, model, effort, sameVendor }: Reviewer): string =>
    JSON.stringify([name, command, model, effort, sameVendor]);
  return {
    reviewers: [...new Map(reviewers.map((reviewer) => [key(reviewer), reviewer])).values()],
    summarized: [...new Set([...start.summarized, ...(more.summarized ?? [])])],
    skipped: [...new Set([...start.skipped, ...(more.skipped ?? [])])],
    carriedOver: start.carriedOver || more.carriedOver === true,
  };
}

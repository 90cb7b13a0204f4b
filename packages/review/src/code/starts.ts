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
  startsOutsidePolicy,
} from '@ship-gate/gate';
import { latest, type Round } from '../round/lineage.ts';
import type { Side } from '../store/content.ts';
import { restsOnWorker, type Situation } from './situation.ts';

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

export async function startAtCommit(
  { repository }: Situation,
  commit: string,
  vouched?: true,
): Promise<Start> {
  const { entries } = await snapshotCommit(repository, commit);
  const base = { kind: 'commit', commit, vouched } as const;
  return { ...EMPTY_TREE, base, since: base, side: { views: { disk: entries, git: entries } } };
}

/** Undefined if its snapshot is no longer kept, or if the rules no longer accept what it rests on. */
async function startAtRound(situation: Situation, round: Round): Promise<Start | undefined> {
  const { repository } = situation;
  const { fingerprint, tree, since, reliesOn } = round.receipt.open();
  const views =
    tree && (await isAcceptable(situation, round)) && loadViews(repository, { fingerprint, tree });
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
    const isUsable =
      (await repository.resolveCommit(base.commit)) &&
      !(await startsOutsidePolicy(repository, rules, base));
    return isUsable ? startAtCommit(situation, base.commit, base.vouched) : undefined;
  }
  if (base.kind !== 'review') return base.kind === 'empty' ? EMPTY_TREE : undefined;
  const named = rounds.filter(({ name }) => name === base.name);
  const [round] = latest(named, rules, (receipt) => receipt.fingerprint === base.fingerprint);
  return round && startAtRound(situation, round);
}

/** The latest approved snapshots: this branch's, then any. */
export async function approvedStarts(situation: Situation): Promise<Start[]> {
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
  return startsAt(situation, approvals);
}

export async function startsAt(situation: Situation, rounds: Iterable<Round>): Promise<Start[]> {
  const starts = await Promise.all(Array.from(rounds, (round) => startAtRound(situation, round)));
  return starts.filter((start) => start !== undefined);
}

/** Whether a new round may build on this one. A file that it was spared must still be spared. */
export async function isAcceptable(situation: Situation, { receipt }: Round): Promise<boolean> {
  if (restsOnWorker(situation, receipt.open())) return false;
  const { repository, rules, facts } = situation;
  const { reliesOn, since } = receipt.open();
  const { summarized, skipped } = reliesOn;
  const held = rules.policy ? reliesOn : { ...NO_RELIANCE, summarized, skipped };
  if (breaches(held, rules.config, facts.editedAgents).length > 0) return false;
  return !(await startsOutsidePolicy(repository, rules, since));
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

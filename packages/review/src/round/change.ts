// From a base to the subject: which base it is, and the diff that the reviewer gets.

import { join } from 'node:path';
import {
  aiCodeDigest,
  diffSnapshots,
  hasCode,
  identifyCommit,
  isAiCode,
  isAncestor,
  type Repository,
  requireCommit,
} from '@ship-gate/core';
import {
  breaches,
  type Case,
  type Grounds,
  startsOutsidePolicy,
  underAudit,
} from '@ship-gate/gate/decision';
import {
  type Base,
  commitViews,
  loadViews,
  type Named,
  type Reliance,
  snapshotFolder,
} from '@ship-gate/gate/records';
import type { Standards } from '../context/standards.ts';
import { type Diff, makeDiff, namedIn } from '../diff/diff.ts';
import { type Candidate, candidateBases, owedBeforeMergeBase } from '../history/bases.ts';
import type { History } from '../history/history.ts';
import { latest, type Round } from '../history/rounds.ts';
import type { Masks } from '../secrets/masks.ts';
import type { Side } from '../subject/subject.ts';
import type { Confirmation } from './person.ts';
import { NO_RELIANCE, restsOn } from './reliance.ts';

export interface BaseChoice {
  /** Start the diff at this commit. One that skips unreviewed commits needs a person. */
  base?: string;
  /** Review the whole tree. */
  full?: boolean;
}

/** A base with its files, and what a review that starts there takes on trust. */
export interface LoadedBase {
  base: Base;
  files: Side;
  /** The first base of the chain that leads here. */
  since: Base;
  reliesOn: Reliance;
  /** The round that it is, whose open findings come with it. */
  round?: Round;
  /** Set where it leaves out commits that nobody reviewed. */
  confirmation?: Confirmation;
}

export interface ChosenBase extends LoadedBase {
  diff: Diff;
}

/** What decides whether a base can be built on. */
export type BaseRules = Grounds & Pick<Case, 'editedAgents'>;

/** What decides how much of a file the diff shows. */
export interface DiffRules {
  standards: Standards;
  masks: Masks;
}

export const EMPTY_TREE: LoadedBase = {
  base: { kind: 'empty' },
  files: { views: { disk: [], git: [] } },
  since: { kind: 'empty' },
  reliesOn: NO_RELIANCE,
};

/** What the reviewer has to see: the smallest diff that leaves nothing unreviewed. */
export async function chooseBase(
  grounds: BaseRules & DiffRules,
  history: History,
  subject: Side,
  choice: BaseChoice,
): Promise<ChosenBase> {
  if (choice.base !== undefined)
    return withDiff(grounds, await namedBase(grounds, history, choice.base), subject);
  for (const group of choice.full ? [] : candidateBases(history)) {
    let best: ChosenBase | undefined;
    for (const candidate of group) {
      const loaded = await loadBase(grounds, history, candidate);
      if (!loaded || (best && leastBytes(loaded.files, subject) >= best.diff.bytes)) continue;
      const chosen = await withDiff(grounds, loaded, subject, best?.diff.bytes).catch(
        unlessMissing,
      );
      if (chosen && showsSomething(chosen) && (!best || chosen.diff.bytes < best.diff.bytes))
        best = chosen;
    }
    if (best) return best;
  }
  return withDiff(grounds, EMPTY_TREE, subject);
}

export async function withDiff(
  { repository, rules, standards, masks }: Grounds & DiffRules,
  loaded: LoadedBase,
  subject: Side,
  limit?: number,
): Promise<ChosenBase> {
  const { maxParts, maxPartBytes } = rules.config.review;
  const diff = await makeDiff(repository, loaded.files, subject, {
    findSpared: standards.findSpared,
    masks,
    limit: limit ?? maxParts * maxPartBytes,
  });
  return { ...loaded, diff };
}

/** What the reviewer did not get in full: in this diff, or in the rounds that showed the rest of `files`. */
export function namedSoFar({ diff, round }: ChosenBase, files: readonly string[]): Named[] {
  const isInChange = new Set(files);
  const earlier = round?.receipt.open().named.filter(({ path }) => isInChange.has(path)) ?? [];
  return [
    ...new Map(
      [...earlier, ...namedIn(diff)].map((named) => [`${named.why} ${named.path}`, named]),
    ).values(),
  ];
}

/** The paths that differ from a base to the subject, as git stores them. */
export function changedPaths(base: Side, subject: Side): string[] {
  return diffSnapshots({ entries: base.views.git }, { entries: subject.views.git }).map(
    ({ path }) => path,
  );
}

/** Undefined if its files are no longer kept, or if the rules no longer accept what it rests on. */
export async function loadBase(
  grounds: BaseRules,
  history: History,
  candidate: Candidate,
): Promise<LoadedBase | undefined> {
  if ('round' in candidate) return loadRound(grounds, history, candidate);
  const { repository, rules } = grounds;
  const { base } = candidate;
  if (base.kind === 'commit') {
    const isUsable =
      (await repository.resolveCommit(base.commit)) &&
      !(await startsOutsidePolicy(repository, rules, base));
    return isUsable ? loadCommit(repository, base) : undefined;
  }
  if (base.kind !== 'review') return base.kind === 'empty' ? EMPTY_TREE : undefined;
  const named = history.rounds.filter(({ name }) => name === base.name);
  const [round] = latest(named, (receipt) => receipt.fingerprint === base.fingerprint);
  const commit = [...history.unmerged, ...history.merged].find(
    ({ tree }) => tree === base.tree,
  )?.commit;
  return round && loadRound(grounds, history, { round, commit });
}

async function loadCommit(
  repository: Repository,
  base: Extract<Base, { kind: 'commit' }>,
): Promise<LoadedBase> {
  return {
    base,
    since: base,
    reliesOn: NO_RELIANCE,
    files: { views: await commitViews(repository, base.commit) },
  };
}

async function loadRound(
  grounds: BaseRules,
  history: History,
  { round, commit }: { round: Round; commit?: string },
): Promise<LoadedBase | undefined> {
  const { repository } = grounds;
  const { fingerprint, tree, aiCode, since, reliesOn } = round.receipt.open();
  if (!tree || !(await isAcceptable(grounds, history, round))) return undefined;
  const kept = await loadViews(repository, round.receipt);
  const objects =
    kept && !round.receipt.commit
      ? join(snapshotFolder(repository, round.receipt), 'objects')
      : undefined;
  let views = kept ?? (commit === undefined ? undefined : await commitViews(repository, commit));
  if (!views) return undefined;
  // The commit has the tree that was reviewed, but may have other code in `.ai/`.
  if (aiCodeDigest(views.git) !== aiCode?.git) {
    const [git = [], disk = []] = [views.git, views.disk].map((entries) =>
      entries.filter(({ path }) => !isAiCode(path)),
    );
    views = { git, disk };
  }
  return {
    base: { kind: 'review', name: round.name, fingerprint, tree },
    files: { views, objects },
    since,
    reliesOn,
    round,
  };
}

/** Whether a new round may start from this one. If it skipped a file that the config now shows, no. */
async function isAcceptable(
  { repository, rules, editedAgents }: BaseRules,
  { worker }: History,
  { receipt }: Round,
): Promise<boolean> {
  const { reliesOn, since } = receipt.open();
  const { summarized, skipped } = reliesOn;
  const held = rules.policy ? reliesOn : { ...NO_RELIANCE, summarized, skipped };
  if (restsOn(reliesOn, worker) || breaches(held, rules.config, editedAgents).length > 0)
    return false;
  return !(await startsOutsidePolicy(repository, rules, since));
}

async function namedBase(
  grounds: BaseRules,
  history: History,
  revision: string,
): Promise<LoadedBase> {
  const { repository } = grounds;
  const commit = await requireCommit(repository, revision);
  const loaded = await loadCommit(repository, { kind: 'commit', commit });
  const owed = owedBeforeMergeBase(history)?.receipt.open().since;
  const latestSafe = owed ? owed.kind === 'commit' && owed.commit : history.mergeBase;
  if (latestSafe && (await isAncestor(repository, commit, latestSafe))) return loaded;
  // Under a policy or an audit, the gate itself finds an unreviewed commit before this base.
  const { policy } = (await underAudit(grounds, { commit, purpose: 'change' })).rules;
  if (policy && (await isAncestor(repository, commit, policy.commit))) return loaded;

  const { tree } = await identifyCommit(repository, commit);
  const [round] = latest(history.rounds, (receipt) => receipt.tree === tree);
  const approved =
    !owed &&
    round?.receipt.outcome === 'approved' &&
    (await loadRound(grounds, history, { round, commit }));
  if (approved) return approved;
  const question = `No review covers ${commit.slice(0, 12)}. Take it as good, and review only what came after it?`;
  const vouched = { kind: 'commit', commit, vouched: true } as const;
  return {
    ...loaded,
    base: vouched,
    since: vouched,
    confirmation: { action: 'narrow-base', question },
  };
}

/** A diff names each changed path, so it is at least this large. No file is read to tell. */
function leastBytes(base: Side, subject: Side): number {
  return changedPaths(base, subject).reduce((sum, path) => sum + `=== ${path} ()`.length, 0);
}

// In a CRLF checkout every file differs on disk from every commit. That alone is no change to review.
function showsSomething({ base, diff }: ChosenBase): boolean {
  return diff.sections.some(({ isConversion }) => !isConversion || base.kind === 'review');
}

function unlessMissing(error: unknown): undefined {
  if (!hasCode(error, 'missing-object')) throw error;
  return undefined;
}

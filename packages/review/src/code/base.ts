import { hasCode, treeOfCommit } from '@ship-gate/core';
import { exemptions, requireCommit } from '@ship-gate/gate';
import { type Diff, makeDiff } from '../diff/diff.ts';
import { latest, type Round } from '../round/lineage.ts';
import type { Confirmation } from '../round/person.ts';
import { lastOnBranch, sameContent } from './code-lineage.ts';
import { findMergeBase, type Situation } from './situation.ts';
import { owedStart } from './skipped.ts';
import {
  approvedStarts,
  EMPTY_TREE,
  isAcceptable,
  type Start,
  startAtBase,
  startAtCommit,
  startsAt,
} from './starts.ts';

export interface BaseChoice {
  /** Start the diff at this commit. One that skips unreviewed commits needs a person. */
  base?: string;
  /** Review the whole tree. */
  full?: boolean;
}

export interface Change extends Start {
  diff: Diff;
  /** Set where the start leaves out commits that nobody reviewed. */
  narrow?: Confirmation;
}

/** What the reviewer has to see: the smallest diff that leaves nothing unreviewed. */
export async function chooseBase(situation: Situation, choice: BaseChoice): Promise<Change> {
  const owed = await owedStart(situation);
  const behind = owed?.behind ?? [];
  if (choice.base !== undefined) return namedBase(situation, choice.base, owed);
  if (choice.full) return withDiff(situation, { ...EMPTY_TREE, behind });
  const best = await smallest(situation, owed ? [owed] : await candidates(situation));
  return best ?? withDiff(situation, { ...EMPTY_TREE, behind });
}

export async function withDiff(
  situation: Situation,
  start: Start,
  limit?: number,
): Promise<Change> {
  const { repository, rules, content } = situation;
  const { summarize, maxParts, maxPartBytes } = rules.config.review;
  const diff = await makeDiff(repository, start.side, content, {
    isSummarized: exemptions(summarize),
    limit: limit ?? maxParts * maxPartBytes,
  });
  return { ...start, diff };
}

/** Whether the disk differs from what git would store only by line endings or LFS. */
export async function onlyConverts(situation: Situation): Promise<boolean> {
  const { git } = situation.content.views;
  const { diff } = await withDiff(situation, {
    ...EMPTY_TREE,
    side: { views: { git, disk: git } },
  });
  return diff.sections.every(({ isConversion }) => isConversion);
}

// On a tie the earlier one wins: a refusal keeps its findings, and a commit rests on no other round.
async function candidates(situation: Situation): Promise<Start[]> {
  const { rounds, rules, mergeBase } = situation;
  const same = sameContent(situation);
  const refusals = new Set(
    [lastOnBranch(situation), ...latest(rounds, rules, (receipt) => !receipt.plan)].filter(
      (round): round is Round =>
        round?.receipt.outcome === 'refused' && round.receipt.open().base.kind !== 'unknown',
    ),
  );
  // To rule on an answer, the reviewer needs the same diff again.
  const again =
    same?.receipt.outcome === 'refused' && (await startAtBase(situation, same.receipt.open().base));
  return [
    ...(again ? [{ ...again, behind: [] }] : []),
    ...(await startsAt(situation, refusals)),
    ...(mergeBase ? [await startAtCommit(situation, mergeBase)] : []),
    ...(await approvedStarts(situation)),
  ];
}

async function smallest(situation: Situation, starts: Start[]): Promise<Change | undefined> {
  let best: Change | undefined;
  for (const start of starts) {
    const change = await withDiff(situation, start, best?.diff.bytes).catch((error) => {
      if (hasCode(error, 'missing-object')) return undefined;
      throw error;
    });
    if (change && showsSomething(change) && (!best || change.diff.bytes < best.diff.bytes))
      best = change;
  }
  return best;
}

// Every commit differs from a converted checkout. Only since a review is that news.
function showsSomething({ base, diff }: Change): boolean {
  return diff.sections.some(({ isConversion }) => !isConversion || base.kind === 'review');
}

async function namedBase(
  situation: Situation,
  revision: string,
  owed: Start | undefined,
): Promise<Change> {
  const { repository, rounds, rules, mergeBase } = situation;
  const commit = await requireCommit(repository, revision);
  const start = { ...(await startAtCommit(situation, commit)), behind: owed?.behind ?? [] };
  const floor = owed ? (owed.since.kind === 'commit' ? owed.since.commit : undefined) : mergeBase;
  if (floor && (await findMergeBase(repository, commit, floor)) === commit)
    return withDiff(situation, start);

  const tree = await treeOfCommit(repository, commit);
  const [last] = latest(rounds, rules, (receipt) => receipt.tree === tree);
  if (!owed && last?.receipt.outcome === 'approved' && (await isAcceptable(situation, last))) {
    const { since, reliesOn } = last.receipt.open();
    return withDiff(situation, { ...start, since, reliesOn });
  }
  const question = `No review covers ${commit.slice(0, 12)}. Take it as good, and review only what came after it?`;
  const vouched = { kind: 'commit', commit, vouched: true } as const;
  const change = await withDiff(situation, { ...start, base: vouched, since: vouched });
  return { ...change, narrow: { action: 'narrow-base', question } };
}

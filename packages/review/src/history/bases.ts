// Where a round's diff may start, so that nothing is left unreviewed. Nothing here reads the repository.
import type { Base, SealedReceipt } from '@ship-gate/gate/records';
import {
  followersOf,
  type History,
  hasLanded,
  lastOnBranch,
  lastOnContent,
  owedOverrides,
  roundsOnCommits,
} from './history.ts';
import { latest, type Round } from './rounds.ts';

const APPROVALS_TRIED = 3;

/** A base that a receipt names, or a round. `commit` holds that round's files. */
export type Candidate = { base: Base } | { round: Round; commit?: string };

/** Groups of candidates. The smallest diff wins, from the first group that has one to show. */
export function candidateBases(history: History): Candidate[][] {
  const { mergeBase, merged, unmerged } = history;
  const empty: Candidate[] = [{ base: { kind: 'empty' } }];
  const owed = owedBeforeMergeBase(history);
  if (owed) {
    const { base, since } = owed.receipt.open();
    const retries = followersOf(owed, history.rounds);
    return [
      [...earlierRounds({ ...history, rounds: retries }), { base }],
      [{ base: since }],
      empty,
    ];
  }
  const earlier = earlierRounds(history);
  const ancestor = roundsOnCommits(history, [...unmerged, ...merged])
    .filter(({ round }) => round.receipt.outcome === 'approved' && round.isTrusted())
    .slice(0, APPROVALS_TRIED);
  if (!mergeBase) return [[...earlier, ...ancestor], empty];
  const startOf = (candidate: Candidate): string | undefined => {
    const since = 'round' in candidate ? candidate.round.receipt.open().since : candidate.base;
    return since.kind === 'commit' ? since.commit : undefined;
  };
  if (!isMergeBase(history)) {
    // A round that paid a debt started before the merge base. An approval that built on it would
    // be of a change that has partly landed, and would cover no step from the merge base.
    const behind = new Set(merged.map(({ commit }) => commit).filter((id) => id !== mergeBase));
    const own = earlier.filter((one) => !('round' in one && behind.has(startOf(one) ?? '')));
    return [[...own, { base: { kind: 'commit', commit: mergeBase } }], ancestor, empty];
  }
  // The subject is the merge base itself, which may have been pushed unreviewed. A round that started
  // there never read it.
  const reachesBack = (candidate: Candidate): boolean => startOf(candidate) !== mergeBase;
  return [[...earlier.filter(reachesBack), ...ancestor], empty];
}

/** The oldest owed override that a diff from the merge base would leave out. */
export function owedBeforeMergeBase(history: History): Round | undefined {
  const trees = new Set(history.unmerged.map(({ tree }) => tree));
  return owedOverrides(history).find(
    ({ receipt }) =>
      hasLanded(history, receipt) ||
      (receipt.mergeBase !== history.mergeBase && !trees.has(receipt.tree ?? '')),
  );
}

/** The latest approvals: this branch's, then any. */
function recentApprovals(
  { rounds, branches }: History,
  test: (receipt: SealedReceipt) => boolean,
): Round[] {
  const isApproval = (receipt: SealedReceipt): boolean =>
    receipt.outcome === 'approved' && test(receipt);
  const own = latest(
    rounds,
    (receipt) => isApproval(receipt) && branches.includes(receipt.branch ?? ''),
  );
  return [...new Set([...own, ...latest(rounds, isApproval, APPROVALS_TRIED)])];
}

/** Rounds that had the same merge base. On a tie the first wins, and a refusal keeps its findings. */
function earlierRounds(history: History): Candidate[] {
  const hasSameBase = (receipt: SealedReceipt): boolean =>
    receipt.mergeBase === history.mergeBase &&
    receipt.kind !== 'override' &&
    receipt.open().since.kind !== 'unknown';
  const isUsable = (round: Round | undefined): round is Round =>
    round !== undefined && hasSameBase(round.receipt) && round.isTrusted();
  const same = lastOnContent(history);
  // To rule on an answer, the reviewer needs the same diff again.
  const again =
    isUsable(same) && same.receipt.outcome === 'refused'
      ? [{ base: same.receipt.open().base }]
      : [];
  const below = roundsOnCommits(history, history.unmerged)
    .map(({ round }) => round)
    .find(isUsable);
  const rounds = new Set(
    [lastOnBranch(history), below, ...recentApprovals(history, hasSameBase)].filter(isUsable),
  );
  return [...again, ...Array.from(rounds, (round) => ({ round }))];
}

function isMergeBase({ identities, atMergeBase }: History): boolean {
  return identities.some(
    ({ tree, aiCode = '' }) =>
      tree !== undefined && tree === atMergeBase?.tree && aiCode === (atMergeBase.aiCode ?? ''),
  );
}

// Which earlier rounds bear on a subject. Only exact facts count: the same branch, the same content,
// or a commit in the subject's history. Nothing here reads the repository.
import type { Ancestor } from '@ship-gate/core';
import { type Identity, matches } from '@ship-gate/gate/decision';
import type { Receipt, SealedReceipt } from '@ship-gate/gate/records';
import { type Dispute, type Lineage, lineageOf } from './lineage.ts';
import { followedBy, latest, type Round } from './rounds.ts';

const ROUNDS_REMEMBERED = 50;

/** Where a subject stands among commits and rounds. */
export interface History {
  /** The rounds on code, newest first. */
  rounds: readonly Round[];
  /** The subject as it is on disk, and as git would store it. */
  identities: readonly Identity[];
  /** Its branch, and then the names which that branch had before. Empty where it has none. */
  branches: readonly string[];
  /** When that branch was made. Rounds from before were on an older one of its name. */
  branchMadeAt?: number;
  head: string | undefined;
  /** With no branch, this tells apart two worktrees that stand on one commit. */
  worktree?: string;
  /** With the target. */
  mergeBase: string | undefined;
  /** What the merge base holds. */
  atMergeBase?: Identity;
  /** The commits behind the subject that the target lacks, newest first. */
  unmerged: readonly Ancestor[];
  /** The merge base, and the commits behind it. */
  merged: readonly Ancestor[];
  /** Set in a shallow clone, where those lists may end early. */
  isShallow?: boolean;
  /** The overrides whose change a squash or a rebase has put behind the merge base. */
  landed?: ReadonlySet<SealedReceipt>;
  /** The highest finding number given out so far, on code or on a plan. */
  lastFinding: number;
  /** In a run, the agent that does the work. Nothing is taken on its word. */
  worker?: string;
}

export function lastOnContent({ rounds, identities }: History): Round | undefined {
  return latest(rounds, (receipt) =>
    identities.some((identity) => matches({ receipt }, identity)),
  )[0];
}

export function lastOnBranch(history: History): Round | undefined {
  return latest(history.rounds, isOnBranch(history))[0];
}

/** The last round on each of `commits` that has one, newest commit first. */
export function roundsOnCommits(
  { rounds }: History,
  commits: readonly Ancestor[],
): { commit: string; round: Round }[] {
  const byTree = new Map<string | undefined, Round[]>(commits.map(({ tree }) => [tree, []]));
  for (const round of rounds) byTree.get(round.receipt.tree)?.push(round);
  return commits.flatMap(({ commit, tree }) => {
    const round = byTree.get(tree)?.[0];
    return round ? { commit, round } : [];
  });
}

/** The overrides in the subject's history that no approval has made up for, oldest first. */
export function owedOverrides(history: History): Round[] {
  const { rounds, identities, unmerged } = history;
  const trees = new Set([...identities, ...unmerged].map(({ tree }) => tree));
  const onBranch = isOnBranch(history);
  const isHere = (receipt: SealedReceipt): boolean =>
    onBranch(receipt) || trees.has(receipt.tree) || hasLanded(history, receipt);
  return unpaidOverrides(rounds)
    .filter(({ receipt }) => isHere(receipt))
    .reverse();
}

/** The overrides that no approval has followed, on any branch, newest first. */
export function unpaidOverrides(rounds: readonly Round[]): Round[] {
  return latest(rounds, ({ kind }) => kind === 'override', rounds.length).filter(
    (override) =>
      latest(followersOf(override, rounds), ({ outcome }) => outcome === 'approved').length === 0,
  );
}

/** Whether the target has taken in a round's content. Only commits since the round's merge base count. */
export function hasLanded({ merged, landed, isShallow }: History, receipt: SealedReceipt): boolean {
  if (landed?.has(receipt)) return true;
  const { tree, mergeBase } = receipt;
  const start = merged.findIndex(({ commit }) => commit === mergeBase);
  const end = start < 0 && (mergeBase === undefined || isShallow) ? merged.length : start + 1;
  return merged.slice(0, end).some((ancestor) => ancestor.tree === tree);
}

/** The rounds that follow `round`, however indirectly. */
export function followersOf(round: Round, rounds: readonly Round[]): Round[] {
  const names = new Set([round.name]);
  return rounds
    .toReversed()
    .filter(
      ({ name, receipt }) =>
        receipt.follows.some((earlier) => names.has(earlier)) && names.add(name),
    )
    .reverse();
}

/**
 * The open findings and the count of refusals that a new round takes over.
 *
 * @param base The round that the diff starts from, if any.
 * @param work The files that differ from the last approval, else from the merge base, if known.
 */
export function inherit(
  history: History,
  base: Round | undefined,
  work: readonly string[] | undefined,
): Lineage {
  const { rounds, unmerged, lastFinding } = history;
  const sameContent = lastOnContent(history);
  const direct = [lastOnBranch(history), lastByOthers(history), sameContent, base].filter(
    (round) => round !== undefined,
  );
  const behind = roundsOnCommits(history, unmerged)
    .map(({ round }) => round)
    .filter((round) => round.isTrusted());
  // A refused commit stays in the history after a later one has mended it.
  const dealtWith = followedBy([...direct, ...behind], rounds);
  const refused = behind.filter(
    ({ name, receipt }) => receipt.outcome === 'refused' && !dealtWith.has(name),
  );
  const owed = owedOverrides(history).filter(({ name }) => !dealtWith.has(name));

  const changed = new Set(work);
  const isStillHere = (round: Round): boolean => {
    if (!work || round === sameContent || behind.includes(round)) return true;
    if (Date.parse(round.receipt.completedAt) < (history.branchMadeAt ?? 0)) return false;
    return round.receipt.open().files?.some((path) => changed.has(path)) ?? true;
  };
  return lineageOf([...direct, ...refused, ...owed], rounds, { lastFinding, isStillHere });
}

/** The findings about `files` that the author disputed on this branch, and a reviewer then closed. */
export function settledDisputes(history: History, files: readonly string[]): Dispute[] {
  const changed = new Set(['', ...files]);
  const recent = latest(history.rounds, isOnBranch(history), ROUNDS_REMEMBERED);
  return recent.flatMap((round) => {
    const isSettled = ({ status, path }: Receipt['earlier'][number]): boolean =>
      status === 'closed' && changed.has(path);
    if (!round.receipt.open().earlier.some(isSettled)) return [];
    const before = recent
      .slice(recent.indexOf(round) + 1)
      .flatMap(({ answers }) => answers().toReversed());
    return round
      .whole()
      .earlier.filter(isSettled)
      .flatMap(({ status, reason, ...finding }) => {
        const answer = before.find((given) => given.finding === finding.id);
        return answer?.stance === 'rejected' ? { ...finding, answer, ruling: reason } : [];
      });
  });
}

/** The author that the branch's last round recorded. */
export function lastAuthor(history: History): string | undefined {
  const onBranch = isOnBranch(history);
  const [last] = latest(
    history.rounds,
    (receipt) => receipt.kind === 'review' && onBranch(receipt),
  );
  return (last ?? lastOnContent(history))?.receipt.open().author;
}

/** Whether a round belongs in the branch's story: it was made there, or on one of its commits. */
export function isAboutBranch(history: History): (receipt: SealedReceipt) => boolean {
  const { branches, identities, unmerged } = history;
  const trees = new Set([...identities, ...unmerged].map(({ tree }) => tree));
  const onBranch = isOnBranch(history);
  return (receipt) =>
    onBranch(receipt) ||
    branches.some((name) => name === receipt.branch) ||
    (receipt.tree !== undefined && trees.has(receipt.tree));
}

function isOnBranch({
  branches,
  head,
  worktree,
  unmerged,
}: History): (receipt: SealedReceipt) => boolean {
  const commits = new Set([head, ...unmerged.map(({ commit }) => commit)]);
  const isDetachedHere = (receipt: SealedReceipt): boolean =>
    branches.length === 0 && commits.has(receipt.head) && receipt.open().worktree === worktree;
  // A reuse only signs an old approval again. Taken for the latest round, it would drop open findings.
  return (receipt) =>
    receipt.kind !== 'reuse' &&
    (receipt.branch === undefined ? isDetachedHere(receipt) : branches.includes(receipt.branch));
}

/** In a run, the last round that the worker did not review. It cannot close findings on its own work. */
function lastByOthers(history: History): Round | undefined {
  const { rounds, worker } = history;
  const onBranch = isOnBranch(history);
  if (worker === undefined) return undefined;
  return latest(
    rounds,
    (receipt) => onBranch(receipt) && receipt.open().reviewer?.name !== worker,
  )[0];
}

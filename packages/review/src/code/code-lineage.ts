import { blocks, matches } from '@ship-gate/gate';
import { type Lineage, latest, lineageOf, type Round } from '../round/lineage.ts';
import type { Situation } from './situation.ts';

/** The part of a situation that says which rounds went before. */
export type Standing = Pick<Situation, 'rounds' | 'rules' | 'branch' | 'inspection'> & {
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

export function lastOnBranch({
  rounds,
  rules,
  branch,
}: Omit<Standing, 'content'>): Round | undefined {
  // Two detached worktrees have nothing to do with each other.
  const near = branch === undefined ? rounds.filter(({ isCopy }) => !isCopy) : rounds;
  return latest(near, rules, (receipt) => !receipt.plan && receipt.branch === branch)[0];
}

/** A round follows its branch, its content, whatever blocks it, and the rounds `behind` it. */
export function codeLineage(standing: Standing, behind: readonly Round[]): Lineage {
  const { rounds, rules, content, branch } = standing;
  const direct = [
    lastOnBranch(standing),
    lastByOthers(standing),
    sameContent(standing),
    ...behind,
  ].filter((round) => round !== undefined);
  const subject = { fingerprint: content.fingerprint, branch };
  const settled = ancestors(direct, rounds);
  const blocking = rounds.filter(
    (round) =>
      !round.isCopy && !round.receipt.plan && !settled.has(round.name) && blocks(round, subject),
  );
  return lineageOf([...direct, ...latest(blocking, rules, () => true, blocking.length)], rounds);
}

// In an inspection, a finding that the worker closed is still open.
function lastByOthers(standing: Standing): Round | undefined {
  const worker = standing.inspection?.without;
  if (worker === undefined) return undefined;
  const rounds = standing.rounds.filter(
    ({ receipt }) => receipt.branch === standing.branch && receipt.open().reviewer?.name !== worker,
  );
  return lastOnBranch({ ...standing, rounds });
}

/** The names of the rounds that `from` follow, however far back. */
function ancestors(from: readonly Round[], rounds: readonly Round[]): Set<string> {
  const follows = new Map(rounds.map(({ name, receipt }) => [name, receipt.follows]));
  const names = new Set(from.flatMap(({ receipt }) => receipt.follows));
  for (const name of names) for (const earlier of follows.get(name) ?? []) names.add(earlier);
  return names;
}

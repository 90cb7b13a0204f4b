import { git } from '@ship-gate/core';
import { openFindings, type Receipt } from '@ship-gate/gate';
import type { Diff } from '../diff/diff.ts';
import { latest, type Round } from '../round/lineage.ts';
import { holds } from './holds.ts';
import type { Situation } from './situation.ts';

const ROUNDS_TRIED = 50;

/** The overrides that no review has made up for, and whose change is in this content. Oldest first. */
export async function owedOverrides(situation: Situation): Promise<Round[]> {
  const reviews = situation.rounds.filter(({ receipt }) => receipt.kind !== 'override');
  const owed: Round[] = [];
  for (const round of notFollowedBy(reviews, situation, 'overridden')) {
    if (round.receipt.branch === situation.branch || (await holds(situation, round)))
      owed.unshift(round);
  }
  return owed;
}

/**
 * The rounds with open findings whose change came here from another branch, by merge, rebase or
 * rename. What an approval left open waits until `diff` touches its file.
 */
export async function unfinishedRounds(situation: Situation, diff: Diff): Promise<Round[]> {
  const { rounds } = situation;
  const touched = new Set(diff.sections.flatMap((one) => (one.isConversion ? [] : one.path)));
  const approvals = notFollowedBy(rounds, situation, 'approved').filter(({ receipt }) =>
    openFindings(receipt.open()).some(({ path }) => touched.has(path)),
  );
  const due = [...notFollowedBy(rounds, situation, 'refused'), ...approvals];
  const names = due.length > 0 ? await formerNames(situation) : [];
  const unfinished: Round[] = [];
  for (const round of due) {
    const isRenamed = names.some((name) => name === round.receipt.branch);
    if (isRenamed || (await holds(situation, round))) unfinished.push(round);
  }
  return unfinished;
}

/** The newest rounds on code with this outcome that none of `later` follows. */
function notFollowedBy(
  later: readonly Round[],
  { rounds, rules }: Situation,
  outcome: Receipt['outcome'],
): Round[] {
  const followed = new Set(later.flatMap(({ receipt }) => receipt.follows));
  const last = rounds.filter(({ name, receipt }) => !receipt.plan && !followed.has(name));
  return latest(last, rules, (receipt) => receipt.outcome === outcome, ROUNDS_TRIED);
}

/** The names that this branch had before it was renamed. */
async function formerNames({ repository, branch, head }: Situation): Promise<string[]> {
  if (!branch || !head) return [];
  const reflog = await git(repository, ['log', '-g', '--format=%gs', `refs/heads/${branch}`, '--']);
  return reflog.toString().match(/(?<=^Branch: renamed refs\/heads\/)\S+/gm) ?? [];
}

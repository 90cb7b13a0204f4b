import { findSigningKey, openFindings, type Receipt } from '@ship-gate/gate';
import type { Diff } from '../diff/diff.ts';
import { latest, type Round } from '../round/lineage.ts';
import { holds } from './introduced.ts';
import type { Situation } from './situation.ts';

const ROUNDS_TRIED = 50;

/** The overrides that no round has made up for, and whose change is in this content. Oldest first. */
export async function owedOverrides(situation: Situation): Promise<Round[]> {
  const owed: Round[] = [];
  for (const round of lastOfTheirLine(situation, ['overridden'])) {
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
  const touched = new Set(diff.sections.flatMap((one) => (one.isConversion ? [] : one.path)));
  const unfinished: Round[] = [];
  for (const round of lastOfTheirLine(situation, ['refused', 'approved'])) {
    const receipt = round.receipt.open();
    const isDue =
      receipt.outcome === 'refused' || openFindings(receipt).some(({ path }) => touched.has(path));
    if (isDue && ((await holds(situation, round)) || (await takesOver(situation, round, touched))))
      unfinished.push(round);
  }
  return unfinished;
}

/** The newest rounds on code that no later one follows. */
function lastOfTheirLine({ rounds, rules }: Situation, outcomes: Receipt['outcome'][]): Round[] {
  const followed = new Set(rounds.flatMap(({ receipt }) => receipt.follows));
  const last = rounds.filter(({ name, receipt }) => !receipt.plan && !followed.has(name));
  return outcomes.flatMap((outcome) =>
    latest(last, rules, (receipt) => receipt.outcome === outcome, ROUNDS_TRIED),
  );
}

/** Whether this is more work on the files of a branch that was renamed or deleted. */
async function takesOver(
  { repository }: Situation,
  { receipt }: Round,
  touched: ReadonlySet<string>,
): Promise<boolean> {
  const { outcome, branch, introduced = [], signer } = receipt.open();
  if (outcome !== 'refused' || branch === undefined) return false;
  // A teammate's branch was never here.
  if (signer !== findSigningKey()?.publicKey) return false;
  if (!introduced.some(({ path }) => touched.has(path))) return false;
  return (await repository.resolveCommit(`refs/heads/${branch}`)) === undefined;
}

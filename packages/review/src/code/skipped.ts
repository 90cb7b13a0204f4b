import { compare } from '../diff/edits.ts';
import { latest, type Round } from '../round/lineage.ts';
import type { Situation } from './situation.ts';
import { EMPTY_TREE, type Start, startAtBase, startAtRound } from './starts.ts';

/** Where the review must start that an override skipped, if this content still owes one. */
export async function owedStart(situation: Situation): Promise<Start | undefined> {
  const { rounds, rules } = situation;
  const followed = new Set(rounds.flatMap(({ receipt }) => receipt.follows));
  const pending = rounds.filter(
    ({ name, receipt }) => receipt.kind === 'override' && !followed.has(name),
  );
  // The oldest first: its base lies furthest back.
  const owed: { override: Round; start: Start }[] = [];
  for (const override of latest(pending, rules, () => true, pending.length).reverse()) {
    const { base, since, branch } = override.receipt.open();
    const start =
      (await startAtBase(situation, base)) ?? (await startAtBase(situation, since)) ?? EMPTY_TREE;
    if (branch === situation.branch || holdsPartOf(situation, override, start))
      owed.push({ override, start });
  }
  // The override already holds whatever findings its base had.
  return owed[0] && { ...owed[0].start, behind: owed.map(({ override }) => override) };
}

// The overridden change may have been merged into the branch that we are on now.
function holdsPartOf(situation: Situation, override: Round, { side }: Start): boolean {
  const overridden = startAtRound(situation, override)?.side.views.git;
  if (!overridden) return false;
  const differing = new Set(
    compare(overridden, situation.content.views.git, 'git').map(({ path }) => path),
  );
  return compare(side.views.git, overridden, 'git').some(({ path }) => !differing.has(path));
}

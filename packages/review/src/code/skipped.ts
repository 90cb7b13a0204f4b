import { git } from '@ship-gate/core';
import type { Round } from '../round/lineage.ts';
import type { Situation } from './situation.ts';
import { EMPTY_TREE, type Start, startAtBase } from './starts.ts';
import { owedOverrides } from './unfinished.ts';

/** Where the review must start that an override skipped, if this content still owes one. */
export async function owedStart(situation: Situation): Promise<Start | undefined> {
  const overrides = await owedOverrides(situation);
  // The base of the oldest lies furthest back.
  const oldest = overrides[0]?.receipt.open();
  if (!oldest) return undefined;
  const start =
    (await startAtBase(situation, oldest.base)) ?? (await startAtBase(situation, oldest.since));
  // An override already holds whatever findings its base had.
  return { ...(start ?? EMPTY_TREE), behind: overrides };
}

/** A commit that holds what the last override among `rounds` let through, and little more. */
export async function commitAfter(
  { repository, head, mergeBase }: Situation,
  rounds: readonly Round[],
): Promise<string | undefined> {
  const override = rounds.findLast(({ receipt }) => receipt.kind === 'override')?.receipt.open();
  if (!override || !head) return undefined;
  const history = await git(repository, ['rev-list', '--max-count=1000', '--format=%T %H', head]);
  const exact = new RegExp(`^${override.tree} (\\w+)$`, 'm').exec(history.toString())?.[1];
  return exact ?? (mergeBase === override.mergeBase ? undefined : mergeBase);
}

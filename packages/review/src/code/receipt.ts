import type { Receipt } from '@ship-gate/gate';
import type { Diff } from '../diff/diff.ts';
import type { Lineage } from '../round/lineage.ts';
import { inheritedClaims } from '../round/record.ts';
import type { Situation } from './situation.ts';
import type { Start } from './starts.ts';
import { tracesOf } from './traces.ts';

/** A receipt for the working tree, less what decided it. `found` are the round's new findings. */
export async function draftReceipt(
  situation: Situation,
  { base, side, since, reliesOn, diff }: Start & { diff?: Diff },
  lineage: Lineage,
  found: readonly { path: string }[] = [],
): Promise<Omit<Receipt, 'kind' | 'outcome' | 'summary'>> {
  const { content, branch, head, mergeBase } = situation;
  const { fingerprint, tree } = content;
  return {
    ...inheritedClaims(situation, lineage),
    fingerprint,
    tree,
    branch,
    head,
    mergeBase,
    base,
    since,
    traces:
      diff && (await tracesOf(situation, { side, diff }, lineage, [...found, ...lineage.earlier])),
    reliesOn,
  };
}

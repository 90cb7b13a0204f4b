import type { Receipt } from '@ship-gate/gate';
import type { Lineage } from '../round/lineage.ts';
import { inheritedClaims } from '../round/record.ts';
import type { Situation } from './situation.ts';
import type { Start } from './starts.ts';

/** A receipt for the working tree, less what decided it. */
export function draftReceipt(
  situation: Situation,
  { base, since, reliesOn }: Start,
  lineage: Lineage,
): Omit<Receipt, 'kind' | 'outcome' | 'summary'> {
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
    reliesOn,
  };
}

import { exemptions, type Receipt } from '@ship-gate/gate';
import { compare, describe, listEdits } from '../diff/edits.ts';
import type { Lineage } from '../round/lineage.ts';
import { onlyConverts } from './base.ts';
import { codeLineage } from './code-lineage.ts';
import type { Scope } from './prepare.ts';
import { findMergeBase, type Situation } from './situation.ts';
import { owedStart } from './skipped.ts';
import { approvedStarts, relyOn, type Start, startAtCommit } from './starts.ts';

/** An approval that needs no model, because one that a model gave still covers the content. */
export interface Shortcut extends Start {
  kind: Extract<Receipt['kind'], 'skip' | 'carry-over'>;
  summary: string;
}

export async function findShortcut(
  situation: Situation,
  { againstPlan, anotherRound, base, full }: Scope,
): Promise<(Shortcut & { lineage: Lineage }) | undefined> {
  const { skipPaths, carryOverRebase } = situation.rules.config.review;
  if (skipPaths.length === 0 && !carryOverRebase) return undefined;
  if (againstPlan || anotherRound || base || full || (await owedStart(situation))) return undefined;
  for (const approval of await approvedStarts(situation)) {
    const shortcut =
      skip(situation, approval) ??
      (carryOverRebase ? await carryOver(situation, approval) : undefined);
    const lineage = shortcut && codeLineage(situation, shortcut.behind);
    // Only a reviewer can close what a reviewer refused.
    if (shortcut && lineage?.refusals === 0) return { ...shortcut, lineage };
  }
  return undefined;
}

function skip({ rules, content }: Situation, approval: Start): Shortcut | undefined {
  // Counting every file as summarized turns moves off, so both ends of a move must be listed.
  const skipped = listEdits(approval.side.views, content.views, () => true).map(({ path }) => path);
  if (skipped.length === 0 || !skipped.every(exemptions(rules.config.review.skipPaths)))
    return undefined;
  return {
    ...approval,
    kind: 'skip',
    reliesOn: relyOn(approval.reliesOn, { skipped }),
    summary: `No model was called. Only files under review.skipPaths changed since review ${approval.behind[0]?.name}.`,
  };
}

async function carryOver(situation: Situation, approval: Start): Promise<Shortcut | undefined> {
  const { repository, content, mergeBase } = situation;
  const [round] = approval.behind;
  const { mergeBase: oldBase, since } = round?.receipt.open() ?? {};
  if (!mergeBase || !oldBase || oldBase === mergeBase || since?.kind === 'unknown')
    return undefined;
  if (!(await repository.resolveCommit(oldBase))) return undefined;
  if ((await findMergeBase(repository, oldBase, mergeBase)) !== oldBase) return undefined;

  const [then, now] = await Promise.all([
    startAtCommit(situation, oldBase),
    startAtCommit(situation, mergeBase),
  ]);
  const approved = compare(then.side.views.git, approval.side.views.git, 'git').map(describe);
  const current = compare(now.side.views.git, content.views.git, 'git').map(describe);
  if (current.length === 0 || approved.join('\0') !== current.join('\0')) return undefined;
  // What git does not store was never part of that change.
  if (!(await onlyConverts(situation))) return undefined;
  return {
    ...approval,
    kind: 'carry-over',
    since: now.since,
    reliesOn: relyOn(approval.reliesOn, { carriedOver: true }),
    summary: `No model was called. This is the change that review ${round?.name} approved, on a newer base.`,
  };
}

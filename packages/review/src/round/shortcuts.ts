// Approvals that need no model, because one that a model gave still covers the content.

import { isAncestor } from '@ship-gate/core';
import { approvedConfig, exemptions, type Review } from '@ship-gate/gate/decision';
import type { Receipt } from '@ship-gate/gate/records';
import { onlyConverts } from '../diff/diff.ts';
import { compare, describe, listEdits } from '../diff/edits.ts';
import { recentApprovals } from '../history/bases.ts';
import { type History, inherit, owedOverrides } from '../history/history.ts';
import { lineageOf } from '../history/lineage.ts';
import type { Subject } from '../subject/subject.ts';
import { type BaseRules, changedPaths, type LoadedBase, loadBase, loadCommit } from './change.ts';
import { inheritedClaims, subjectClaims } from './record.ts';
import { NO_RELIANCE, relyOn } from './reliance.ts';
import { asReviewer, chooseReviewer } from './reviewer.ts';
import type { Session } from './session.ts';

/** A receipt that lacks only its proof. */
export type Shortcut = Omit<Receipt, 'outcome'>;

/** Signs a standing approval again: for its commit alone, or with a proof that it lacks. */
export function reuse(
  session: Session,
  subject: Subject,
  { name, receipt }: Review,
  author: string | undefined,
): Shortcut {
  const round = session.rounds.find((one) => one.receipt.open() === receipt);
  const lineage = lineageOf(round ? [round] : [], session.rounds, session);
  // A record that was written by hand names no reviewer but Codex, and no base.
  const byHand = (): Pick<Receipt, 'reviewer' | 'author'> => {
    const roles = chooseReviewer(session.rules.config, { reviewer: 'codex', author });
    return {
      author: roles.author,
      reviewer: asReviewer({ kind: 'codex', name: 'codex' }, roles.author, {}),
    };
  };
  const { reviewer, author: writer } = receipt ?? byHand();
  const base = receipt
    ? ({ kind: 'review', name, fingerprint: receipt.fingerprint, tree: subject.tree } as const)
    : ({ kind: 'unknown' } as const);
  const reliesOn = receipt?.reliesOn ?? relyOn(NO_RELIANCE, { reviewers: reviewer && [reviewer] });
  return {
    ...inheritedClaims(session, lineage),
    ...subjectClaims(
      subject,
      { base, since: receipt?.since ?? base, reliesOn },
      receipt?.mergeBase,
    ),
    kind: 'reuse',
    summary: `No model was called. This is the content that review ${name} approved.`,
    reviewer,
    author: writer,
    model: receipt?.model,
    named: receipt?.named ?? [],
    againstPlan: receipt?.againstPlan,
    proof: receipt?.proof,
  };
}

/** What `review.skipPaths` or `review.carryOverRebase` allows. */
export async function findShortcut(
  session: Session & BaseRules,
  subject: Subject,
  history: History,
): Promise<Shortcut | undefined> {
  const asked = session.rules.config.review;
  if ((asked.skipPaths.length === 0 && !asked.carryOverRebase) || owedOverrides(history).length > 0)
    return undefined;
  const { skipPaths, carryOverRebase } = (await approvedConfig(session)).review;
  for (const round of recentApprovals(history)) {
    const approval = await loadBase(session, history, { round });
    if (!approval) continue;
    const found =
      skip(subject, approval, skipPaths) ??
      (carryOverRebase ? await carryOver(session, subject, history, approval) : undefined);
    const lineage = found && inherit(history, round, changedPaths(approval.files, subject));
    // Only a reviewer can close what a reviewer refused.
    const isClear = lineage?.follows.every(({ receipt }) => receipt.outcome === 'approved');
    if (!found || !lineage || !isClear) continue;
    const { kind, summary } = found;
    return {
      ...inheritedClaims(session, lineage),
      ...subjectClaims(subject, found, history.mergeBase),
      kind,
      summary,
      named: round.receipt.open().named,
    };
  }
  return undefined;
}

type Excuse = LoadedBase & Pick<Receipt, 'kind' | 'summary'>;

function skip(
  subject: Subject,
  approval: LoadedBase,
  skipPaths: readonly string[],
): Excuse | undefined {
  // Both ends of a move must be listed.
  const skipped = listEdits(approval.files.views, subject.views).map(({ path }) => path);
  if (skipped.length === 0 || !skipped.every(exemptions(skipPaths))) return undefined;
  return {
    ...approval,
    kind: 'skip',
    reliesOn: relyOn(approval.reliesOn, { skipped }),
    summary: `No model was called. Only files under review.skipPaths changed since review ${approval.round?.name}.`,
  };
}

async function carryOver(
  { repository }: Session,
  subject: Subject,
  { mergeBase }: History,
  approval: LoadedBase,
): Promise<Excuse | undefined> {
  const oldBase = approval.round?.receipt.mergeBase;
  if (!mergeBase || !oldBase || oldBase === mergeBase || approval.since.kind === 'unknown')
    return undefined;
  if (
    !(await repository.resolveCommit(oldBase)) ||
    !(await isAncestor(repository, oldBase, mergeBase))
  )
    return undefined;

  const [then, now] = await Promise.all([
    loadCommit(repository, { kind: 'commit', commit: oldBase }),
    loadCommit(repository, { kind: 'commit', commit: mergeBase }),
  ]);
  const approved = compare(then.files.views.git, approval.files.views.git, 'git').map(describe);
  const current = compare(now.files.views.git, subject.views.git, 'git').map(describe);
  if (current.length === 0 || approved.join('\0') !== current.join('\0')) return undefined;
  // What git does not store was never part of that change.
  if (!(await onlyConverts(repository, subject))) return undefined;
  return {
    ...approval,
    kind: 'carry-over',
    since: now.since,
    reliesOn: relyOn(approval.reliesOn, { carriedOver: true }),
    summary: `No model was called. This is the change that review ${approval.round?.name} approved, on a newer base.`,
  };
}

// Receipts that need no model, because the gate would open without one, given the proof.
import { randomUUID } from 'node:crypto';
import type { Review } from '@ship-gate/gate/decision';
import { type Receipt, resultSha256 } from '@ship-gate/gate/records';
import type { FoundStep } from '@ship-gate/gate/steps';
import { lineageOf } from '../history/lineage.ts';
import { type Moved, type Proof, type ProofFailed, prove } from '../subject/proof.ts';
import type { Subject } from '../subject/subject.ts';
import { inheritedClaims, subjectClaims } from './record.ts';
import { NO_RELIANCE, relyOn } from './reliance.ts';
import { asReviewer, chooseReviewer } from './reviewer.ts';
import type { Reviewed } from './run-round.ts';
import type { Session } from './session.ts';

/** A receipt that lacks only its proof. */
export type Shortcut = Omit<Receipt, 'outcome'>;

/** Runs the proof if the shortcut lacks it, and makes it an approval. */
export async function proveShortcut(
  { repository, rules }: Session,
  subject: Subject,
  shortcut: Shortcut,
  { command = shortcut.proof, mustRun }: Proof,
): Promise<Reviewed | ProofFailed | Moved> {
  const failure =
    mustRun && command !== shortcut.proof && (await prove(repository, rules.config, subject));
  if (failure) return failure;
  const result = `${JSON.stringify({ verdict: 'APPROVED', summary: shortcut.summary, findings: [] })}\n`;
  const receipt: Receipt = {
    ...shortcut,
    outcome: 'approved',
    job: `${shortcut.kind}-${randomUUID()}`,
    resultSha256: resultSha256(result),
    proof: command,
  };
  return { kind: 'reviewed', receipt, result };
}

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

/**
 * Signs that the proof passed on content that reviewed steps lead to. It names no base. With the
 * base of the first approval, it would claim a review of all that others have merged since.
 */
export function reuseChain(
  session: Session,
  subject: Subject,
  steps: readonly FoundStep[],
): Shortcut {
  const base = { kind: 'unknown' } as const;
  const reliesOn = steps.reduce(
    (sum, { cover, record, skipped }) =>
      relyOn(relyOn(sum, record?.receipt.open().reliesOn ?? {}), {
        skipped,
        carriedOver: cover === 'rebased',
      }),
    NO_RELIANCE,
  );
  return {
    ...inheritedClaims(session, lineageOf([], session.rounds, session)),
    ...subjectClaims(subject, { base, since: base, reliesOn }, undefined),
    kind: 'reuse',
    summary: 'No model was called. Covered steps lead to this content.',
    named: steps.flatMap(({ record }) => record?.receipt.open().named ?? []),
  };
}

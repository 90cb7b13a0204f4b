// A round's last steps: put it on record, and say what still stands between the subject and a push.
import { asFlags, type Fix, forPerson, shipGateFix } from '@ship-gate/core';
import type { Case } from '@ship-gate/gate/decision';
import { dropAuthorNote } from '@ship-gate/gate/files';
import type { Receipt } from '@ship-gate/gate/records';
import { changesSince, type Moved } from '../subject/proof.ts';
import type { Subject } from '../subject/subject.ts';
import { movedDuringReview } from './moved.ts';
import { type Recorded, recordSubject } from './record.ts';
import type { Reviewed } from './run-round.ts';
import type { Session } from './session.ts';
import { settledBy, supersede } from './standing.ts';

/** The reviewer approved a commit that no local branch contains, and its proof has not run. */
export interface Unproven {
  kind: 'unproven';
  name: string;
  fix: Fix;
}

/** The flags that a fix has to repeat. */
type Typed = { commit?: string; policy?: string };

export async function recordRound(
  session: Session,
  subject: Subject,
  facts: Case,
  reviewed: Reviewed,
  typed: Typed,
): Promise<Recorded | Moved | Unproven> {
  const { repository, rules } = session;
  const written = await recordSubject(session, subject, reviewed.receipt, reviewed);
  const { name, receipt } = written;
  if (receipt.kind === 'review') await dropAuthorNote(repository, { branch: receipt.branch });
  const recorded = { ...written, superseded: await supersede(session, settledBy(facts)) };
  const changes = await changesSince(repository, subject);
  if (changes) return movedDuringReview(name, receipt, changes);
  if (receipt.outcome === 'refused')
    return { ...recorded, isCapped: receipt.round >= rules.config.review.maxRounds };
  return (
    unproven(session, typed, name, receipt) ?? { ...recorded, next: nextStep(session, subject) }
  );
}

export function unproven(
  { rules }: Session,
  { commit, policy }: Typed,
  name: string,
  receipt: Receipt | undefined,
): Unproven | undefined {
  const { proof } = rules.config;
  if (proof === undefined || receipt?.proof === proof) return undefined;
  const fix = forPerson(shipGateFix('review', ...asFlags({ commit, policy }), '--prove'));
  return { kind: 'unproven', name, fix };
}

/** Under `records: committed`, a commit has to take its receipt along. */
export function nextStep({ rules }: Session, { identity: { revision } }: Subject): Fix | undefined {
  return revision && rules.config.records === 'committed'
    ? shipGateFix('attach', revision)
    : undefined;
}

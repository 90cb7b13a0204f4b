import { type Options, ShipGateError } from '@ship-gate/core';
import { loadStandards } from './context/standards.ts';
import { inherit } from './history/history.ts';
import { readHistory } from './history/read-history.ts';
import { chooseBase } from './round/change.ts';
import { nextStep } from './round/conclude.ts';
import { askPerson, type PersonOptions, type Unconfirmed } from './round/person.ts';
import { workOf } from './round/prepare.ts';
import { inheritedClaims, type Recorded, recordSubject, subjectClaims } from './round/record.ts';
import { type Session, withSessionIn } from './round/session.ts';
import { readSteps } from './round/standing.ts';
import { changesSince, type Moved } from './subject/proof.ts';
import { type Subject, withSubject } from './subject/subject.ts';
import { type Unpublished, withSync } from './sync.ts';

type Overridden = Recorded | Unconfirmed | Moved;

export interface OverrideOptions extends Options, PersonOptions {
  reason: string;
  /** Let this commit ship. Default: the working tree. */
  commit?: string;
}

/** A person opens the gate for this content, on the record. The next round reviews what was skipped. */
export async function override(options: OverrideOptions): Promise<Overridden & Unpublished> {
  const summary = options.reason.trim();
  if (!summary) throw new ShipGateError('bad-usage', 'An override needs a reason.');
  return withSync(options, (repository) =>
    withSessionIn(repository, options, (session, name) =>
      withSubject(session.repository, name, (subject) =>
        overrideSubject(session, subject, summary, options),
      ),
    ),
  );
}

async function overrideSubject(
  session: Session,
  subject: Subject,
  summary: string,
  options: PersonOptions,
): Promise<Overridden> {
  const { repository, masks } = session;
  const history = await readHistory(session, subject);
  const standards = await loadStandards(session, history);
  const { base } = (await readSteps(session, subject)) ?? {};
  const chosen = await chooseBase({ ...session, standards }, history, subject, { base });
  const lineage = inherit(history, chosen.round, workOf(chosen));
  const open = lineage.earlier.map(({ id, severity }) => `${id} (${severity})`).join(', ');
  const what = subject.commit
    ? `commit ${subject.commit.slice(0, 12)}`
    : `content ${subject.fingerprint.slice(0, 12)}`;
  const question = `Let ${what} ship with no approval${open && `, and with ${open} open`}?`;
  const person = await askPerson(repository, options, [{ action: 'override', question }]);
  if (person.kind === 'unconfirmed') return person;
  const changes = await changesSince(repository, subject);
  if (changes) return { kind: 'moved', during: 'review', changes, findings: [] };

  const recorded = await recordSubject(session, subject, {
    ...inheritedClaims(session, lineage),
    ...subjectClaims(subject, chosen, history.mergeBase),
    kind: 'override',
    outcome: 'overridden',
    summary: masks.prose(summary),
    confirmed: person.confirmed,
  });
  return { ...recorded, next: nextStep(session, subject) };
}

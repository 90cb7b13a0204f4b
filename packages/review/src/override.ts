import { type Options, ShipGateError } from '@ship-gate/core';
import type { Receipt } from '@ship-gate/gate/records';
import { loadStandards } from './context/standards.ts';
import { inherit } from './history/history.ts';
import { readHistory } from './history/read-history.ts';
import { nextStep } from './review.ts';
import { chooseBase } from './round/change.ts';
import { askPerson, type PersonOptions, type Unconfirmed } from './round/person.ts';
import { workOf } from './round/prepare.ts';
import {
  inheritedClaims,
  pathsClaim,
  type Recorded,
  subjectClaims,
  writeRound,
} from './round/record.ts';
import { withSession } from './round/session.ts';
import { readSteps } from './round/standing.ts';
import { asRead, changesOnDisk, type Moved } from './subject/proof.ts';
import { withSubject } from './subject/subject.ts';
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
  return withSync(options, () => recordOverride(options, summary));
}

function recordOverride(options: OverrideOptions, summary: string): Promise<Overridden> {
  return withSession(options, (session, name) =>
    withSubject(session.repository, name, async (subject) => {
      const { repository, store, rules } = session;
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
      const changes = subject.commit ? undefined : await changesOnDisk(repository, asRead(subject));
      if (changes) return { kind: 'moved', during: 'review', changes, findings: [] };

      const claims: Receipt = {
        ...inheritedClaims(session, lineage),
        ...subjectClaims(subject, chosen, history.mergeBase),
        kind: 'override',
        outcome: 'overridden',
        summary: session.masks.prose(summary),
        confirmed: person.confirmed,
      };
      const receipt = { ...claims, ...(await pathsClaim(repository, claims, subject)) };
      await subject.keep();
      return {
        ...(await writeRound(store, rules.config, receipt)),
        next: nextStep(session, subject),
      };
    }),
  );
}

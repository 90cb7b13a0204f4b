import { posix } from 'node:path';
import { type Options, ShipGateError } from '@ship-gate/core';
import { checkFolder, RECORDS_FOLDER, type Receipt } from '@ship-gate/gate';
import { askPerson, type PersonOptions, type Unconfirmed } from '../round/person.ts';
import { newStem, type Recorded, writeReceipt } from '../round/record.ts';
import { withSession } from '../round/session.ts';
import { copyRecord } from '../store/copies.ts';
import { chooseBase } from './base.ts';
import { lineageOfChange } from './prepare.ts';
import { checkStill, type Moved } from './proof.ts';
import { draftReceipt } from './receipt.ts';
import { withSituation } from './situation.ts';

export interface OverrideOptions extends Options, PersonOptions {
  reason: string;
}

/** A person opens the gate for this content, on the record. The next round reviews what was skipped. */
export async function override(options: OverrideOptions): Promise<Recorded | Unconfirmed | Moved> {
  const summary = options.reason.trim();
  if (!summary) throw new ShipGateError('bad-usage', 'An override needs a reason.');
  return withSession(options, (session) =>
    withSituation(session, async (situation) => {
      const { repository, content, branch } = situation;
      const change = await chooseBase(situation, {});
      const lineage = await lineageOfChange(situation, change);
      const open = lineage.earlier.map(({ id, severity }) => `${id} (${severity})`).join(', ');
      const question = `Let content ${content.fingerprint.slice(0, 12)} ship with no approval${open && `, and with ${open} open`}?`;
      const person = await askPerson(repository, options, [{ action: 'override', question }]);
      if (person.kind === 'unconfirmed') return person;
      const moved = await checkStill(situation, 'review');
      if (moved) return moved;

      const { confirmed } = person;
      const draft = await draftReceipt(situation, change, lineage);
      const receipt: Receipt = {
        ...draft,
        kind: 'override',
        outcome: 'overridden',
        summary,
        confirmed,
      };
      const stem = newStem(RECORDS_FOLDER, branch ?? 'detached', 'override');
      await content.keep();
      checkFolder(repository.root, RECORDS_FOLDER);
      await writeReceipt(repository, stem, receipt);
      await copyRecord(repository, stem);
      return { kind: 'recorded', name: posix.basename(stem), receipt, superseded: [] };
    }),
  );
}

import type { Change } from '@ship-gate/core';
import { openFindings, type Receipt } from '@ship-gate/gate/records';
import type { Moved } from '../subject/proof.ts';

/** The round is on record, and what it was about has changed since. */
export function movedDuringReview(name: string, receipt: Receipt, changes: Change[]): Moved {
  return {
    kind: 'moved',
    during: 'review',
    changes,
    findings: openFindings(receipt),
    name,
    receipt,
  };
}

import { isVendor } from '../config/vendors.ts';
import { withProse } from '../records/join.ts';
import type { Base, Named, Receipt } from '../records/receipt.ts';
import type { HistoryStep } from '../steps/step.ts';
import type { GateChange } from './changes.ts';
import type { Judgement } from './decision.ts';
import type { Reason } from './reason.ts';

/** Whether something may ship, and if not, why. */
export interface Decision {
  open: boolean;
  /** Of the subject. For a commit that a receipt covers, of the working tree that was reviewed. */
  fingerprint: string;
  reasons: Reason[];
  /** What differs from the last approved content, where that is still known. */
  changes: GateChange[];
  /** What opened the gate. A chain may need no approval, as where it only bumps a version. */
  openedBy?: Approval;
  /** Set where a chain of steps opened it. Of an audit's chain, only the last step. */
  steps?: HistoryStep[];
  /** On a shut gate, the review that is running on this branch now. */
  underWay?: UnderWay;
}

export interface UnderWay {
  pid: number;
  startedAt: string;
}

export interface Approval {
  name: string;
  kind: Receipt['kind'];
  /** What was reviewed. */
  subject: 'working-tree' | 'commit';
  /** The reviewer or, for an override, the person. */
  by: string | undefined;
  sameVendor: boolean;
  /** Set where a vendor reviewed and no author was named, so it may have been its own work. */
  authorUnknown?: true;
  /** Everything since this point was reviewed. */
  since: Base;
  /** The files that the reviewer did not get in full. */
  named: Named[];
  /** The reason for an override, or the reviewer's summary where it is at hand. */
  summary: string | undefined;
}

export function toDecision(
  fingerprint: string,
  { reasons, approval, steps: found }: Judgement & { steps?: readonly HistoryStep[] },
): Decision {
  const open = reasons.length === 0 && (approval ?? found) !== undefined;
  const steps = open ? found?.map(({ from, to, cover }) => ({ from, to, cover })) : undefined;
  const decision = { open, fingerprint, reasons, changes: [], ...(steps && { steps }) };
  if (!open || !approval) return decision;
  const { name, receipt, result } = approval;
  const openedBy: Approval = {
    name,
    kind: receipt?.kind ?? 'review',
    subject: receipt?.commit ? 'commit' : 'working-tree',
    by: receipt ? (receipt.reviewer?.name ?? receipt.confirmed?.by) : 'codex',
    sameVendor: receipt?.reliesOn.reviewers.some((reviewer) => reviewer.sameVendor) ?? false,
    authorUnknown: (receipt && isAuthorUnknown(receipt)) || undefined,
    named: receipt?.named ?? [],
    since: receipt?.since ?? { kind: 'unknown' },
    summary:
      receipt &&
      withProse(receipt, result && 'text' in result ? result.text : undefined, () => []).summary,
  };
  return { ...decision, openedBy };
}

/** Whether a vendor reviewed what, for all that is known, it may have written. */
export function isAuthorUnknown({
  author,
  reviewer,
}: Pick<Receipt, 'author' | 'reviewer'>): boolean {
  return author === undefined && isVendor(reviewer?.name) && !reviewer?.command;
}

// Whether a receipt still counts. Nothing here reads the repository.
import { matches, verdictOf } from '../decision/case.ts';
import { flawsOf } from '../decision/conditions.ts';
import { isTrusted, type Rules } from '../decision/rules.ts';
import type { SignedRecord, StepContent } from './step.ts';

export function timeOf({ receipt }: SignedRecord): number {
  return Date.parse(receipt.completedAt);
}

export function isOn({ receipt }: SignedRecord, content: StepContent): boolean {
  return matches({ receipt }, { ...content, revision: '' });
}

/** Whether `rules` take an approval or an override, as they would on its own content. */
export function isAccepted(
  record: SignedRecord,
  rules: Rules,
  editedAgents: readonly string[],
): boolean {
  const receipt = record.receipt.open();
  if (receipt.kind === 'override') return isTrusted(receipt, rules);
  const facts = { identity: { aiCode: '' }, reviews: [], rules, editedAgents };
  return flawsOf({ ...record, receipt }, facts, undefined).length === 0;
}

/** Whether an approval's content was refused after it. A person's override stands regardless. */
export function isRefusedLater(record: SignedRecord, onTree: readonly SignedRecord[]): boolean {
  const { kind, tree, aiCode } = record.receipt;
  const isSame = (other: SignedRecord): boolean =>
    !aiCode || isOn(other, { tree, aiCode: aiCode.git });
  return (
    kind !== 'override' &&
    onTree.some(
      (other) =>
        other.receipt.outcome === 'refused' && timeOf(other) >= timeOf(record) && isSame(other),
    )
  );
}

/** Whether the last word on some content is a refusal. */
export function isRefused(onContent: readonly SignedRecord[], rules: Rules): boolean {
  const lifts = (record: SignedRecord): boolean => {
    const receipt = record.receipt.open();
    const approves = verdictOf({ receipt }, rules.config) !== 'refused';
    return approves && isTrusted(receipt, rules) && !isRefusedLater(record, onContent);
  };
  return onContent.some(({ receipt }) => receipt.outcome === 'refused') && !onContent.some(lifts);
}

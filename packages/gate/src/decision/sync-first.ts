import { makeFix } from '@ship-gate/core';
import type { Decision } from './gate-decision.ts';
import type { Rules } from './rules.ts';

/** Where receipts are shared, the review that a block asks for may be one fetch away. */
export function withSyncFirst(decision: Decision, { config }: Rules): Decision {
  const first = decision.reasons.find(({ fix }) => fix.steps[0]?.[1] === 'review')?.fix;
  if (config.records !== 'shared' || !first) return decision;
  const fix = makeFix([['ship-gate', 'sync'], ...first.steps], first);
  const reasons = decision.reasons.map((reason) =>
    reason.fix.command === first.command ? { ...reason, fix } : reason,
  );
  return { ...decision, reasons };
}

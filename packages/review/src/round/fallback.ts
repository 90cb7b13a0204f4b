import { type Fix, hasCode, ShipGateError } from '@ship-gate/core';
import type { PassedOver } from '@ship-gate/gate/records';

const REASONS = {
  'agent-missing': 'missing',
  'agent-login': 'login',
  'agent-quota': 'quota',
  'agent-overloaded': 'overload',
} as const;

/** A reviewer who was not able to review, so that the next may be asked. */
export interface Absence extends PassedOver {
  error: ShipGateError;
}

/** Undefined for any other failure: a reviewer that timed out might have gone on to refuse. */
export function absenceOf(name: string, error: unknown): Absence | undefined {
  if (!hasCode(error, ...(Object.keys(REASONS) as (keyof typeof REASONS)[]))) return undefined;
  return { name, why: REASONS[error.code as keyof typeof REASONS], error };
}

/**
 * Why nobody reviewed, and the ways on. It has the code of a cause that passes with time, if there
 * is one, so that a long run waits for it.
 */
export function nobodyReviewed(
  absences: readonly Absence[],
  { others, override }: { others: readonly string[]; override: Fix | undefined },
): ShipGateError {
  const passing = absences.find(({ why }) => why === 'quota' || why === 'overload');
  const { error } = passing ?? (absences[0] as Absence);
  const lines = [
    ...absences.map((absence) => absence.error.message),
    passing && 'Run this again later.',
    others.length > 0 &&
      `To have another review, name it with --reviewer, or list it under review.reviewer: ${others.join(', ')}.`,
    override && 'To ship with no review, a person can run ship-gate override.',
  ];
  const fix = absences.find((absence) => absence.error.fix)?.error.fix ?? override;
  return new ShipGateError(error.code, lines.filter(Boolean).join('\n'), { cause: error, fix });
}

import type { Fix } from '@ship-gate/core';

export const REASON_CODES = [
  'unresolved-request',
  'not-reviewed',
  'content-changed',
  'commit-differs',
  'records-uncommitted',
  'fingerprint-mismatch',
  'refused-later',
  'result-missing',
  'job-unproven',
  'signer-untrusted',
  'not-approved',
  'proof-missing',
  'outside-policy',
  'not-a-commit',
] as const;
export type ReasonCode = (typeof REASON_CODES)[number];

/** One thing that keeps the gate shut, and the command that clears it. */
export interface Reason {
  code: ReasonCode;
  message: string;
  fix: Fix;
}

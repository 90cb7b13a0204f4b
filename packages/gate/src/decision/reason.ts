import type { Fix } from '@ship-gate/core';
import { type Finding, openFindings } from '../records/receipt.ts';
import type { Review } from './case.ts';

export const REASON_CODES = [
  'unresolved-request',
  'not-reviewed',
  'content-changed',
  'commit-differs',
  'checkout-converts',
  'records-uncommitted',
  'fingerprint-mismatch',
  'refused-later',
  'result-missing',
  'job-unproven',
  'signer-untrusted',
  'not-approved',
  'proof-missing',
  'outside-policy',
  'step-uncovered',
  'approval-spent',
  'debt',
  'not-a-commit',
  'must-be-kept',
] as const;
export type ReasonCode = (typeof REASON_CODES)[number];

/** One thing that keeps the gate shut, and the command that clears it. */
export interface Reason {
  code: ReasonCode;
  message: string;
  fix: Fix;
  /** What a refusal left open. A receipt of format 2 has their places, and no text. */
  findings?: Finding[];
}

/** A reason whose fix, unless it names one, is a new review. */
export type Flaw = Omit<Reason, 'fix'> & { fix?: Fix };

export function refused({ name, receipt }: Review): Flaw {
  const findings = receipt ? openFindings(receipt) : [];
  const ids = findings.map(({ id }) => id);
  const next = ids.length > 0 ? `fix or answer ${ids.join(', ')}` : 'fix what it found';
  const message = `review ${name} refused this content: ${next} first`;
  return { code: 'not-approved', message, findings };
}

export function untrusted({ name, receipt }: Review): Flaw {
  const message = `${name} is signed by ${receipt?.signer ?? 'nobody'}, which is not under signers. Someone who is listed must review it`;
  return { code: 'signer-untrusted', message };
}

export function unresolved({ file, request }: Review): Flaw {
  const flaw = (state: string): Flaw => ({
    code: 'unresolved-request',
    message: `${file} ${state}`,
  });
  if (request?.status === 'open') return flaw('is still open');
  if (request?.status === 'superseded') return flaw('says superseded');
  if (request?.status) return flaw(`has the unknown status "${request.status}"`);
  return flaw(request?.result ? 'has no Review-Status line' : 'has no answer yet');
}

import { ShipGateError } from '@ship-gate/core';
import { Duration } from '@ship-gate/gate/config';
import type { ResumeOptions } from '@ship-gate/loop';
import * as v from 'valibot';

export type ResumeFlags = ResumeOptions & { notArrived?: boolean };

export function resumeOptions({ notArrived, ...flags }: ResumeFlags): ResumeOptions {
  return notArrived ? { ...flags, arrived: false } : flags;
}

/** The value of `--timeout`, in milliseconds. */
export function parseTimeout(typed: string | undefined): number | undefined {
  const parsed = v.safeParse(v.optional(Duration), typed);
  if (parsed.success) return parsed.output;
  throw new ShipGateError('bad-usage', `--timeout: ${parsed.issues[0].message}`);
}

import { ShipGateError } from '@ship-gate/core';
import { Duration } from '@ship-gate/gate/config';
import type { ResumeOptions } from '@ship-gate/loop';
import * as v from 'valibot';
import type { Context } from '../context.ts';
import { confirmAtTerminal } from '../terminal/confirm.ts';

export type ResumeFlags = Omit<ResumeOptions, 'limits'> & {
  notArrived?: boolean;
  maxRounds?: string;
  maxHours?: string;
  maxTokens?: string;
};

export function resumeOptions(context: Context, flags: ResumeFlags): ResumeOptions {
  const { notArrived, maxRounds: rounds, maxHours: hours, maxTokens: tokens, ...rest } = flags;
  const limits = Object.entries({ rounds, hours, tokens }).flatMap(([name, typed]) =>
    typed === undefined ? [] : [[name, Number(typed)]],
  );
  return {
    ...rest,
    ...(notArrived && { arrived: false }),
    ...(limits.length > 0 && { limits: Object.fromEntries(limits) }),
    confirm: confirmAtTerminal(context),
  };
}

/** The value of `--timeout`, in milliseconds. */
export function parseTimeout(typed: string | undefined): number | undefined {
  const parsed = v.safeParse(v.optional(Duration), typed);
  if (parsed.success) return parsed.output;
  throw new ShipGateError('bad-usage', `--timeout: ${parsed.issues[0].message}`);
}

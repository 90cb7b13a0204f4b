// What a run has used, and how a person gives it more. Nothing here reads the repository.
import { type Fix, ShipGateError } from '@ship-gate/core';
import { HOUR } from './clock.ts';
import { resumeFix } from './ends.ts';
import type { Run } from './run.ts';
import type { Limits } from './settings.ts';

const EXTENDABLE = ['rounds', 'hours', 'tokens'] as const;

/** New limits, each for the whole run and not for the rest of it. */
export type NewLimits = Partial<Pick<Limits, (typeof EXTENDABLE)[number]>>;

export function usedBy({ round, start, stalls, tokens }: Run, now: number): Required<Limits> {
  return {
    rounds: round,
    hours: (now - start.at) / HOUR,
    stalls,
    tokens: tokens.input + tokens.output,
  };
}

/** The command that gives each spent limit as much again as the run began with. */
export function extendFix(run: Run, now: number, chosen: NewLimits = {}): Fix {
  const used = usedBy(run, now);
  const limits = { ...chosen };
  for (const name of spent(run, now, chosen))
    limits[name] = Math.ceil(used[name] + (run.start.settings.limits[name] ?? used[name]));
  // Where only the stalls ran out, any extension starts their count again.
  if (Object.keys(limits).length === 0) limits.rounds = run.settings.limits.rounds;
  const flags = Object.entries(limits).flatMap(([name, value]) => [`--max-${name}`, `${value}`]);
  return resumeFix(run, ...flags);
}

/** What a person is asked. Throws where the run would be exhausted again at once. */
export function extensionQuestion(run: Run, now: number, limits: NewLimits): string {
  for (const [name, value] of Object.entries(limits)) {
    const isValid = name === 'hours' ? Number.isFinite(value) : Number.isSafeInteger(value);
    if (isValid && value > 0) continue;
    const kind = name === 'hours' ? 'number' : 'whole number';
    throw new ShipGateError('bad-usage', `--max-${name} takes a ${kind} above 0.`);
  }
  const [short] = spent(run, now, limits);
  if (short) {
    const used = amount(usedBy(run, now)[short]);
    const message = `A limit counts from the start of the run, and it has used ${used} ${short} already.`;
    throw new ShipGateError('bad-usage', message, { fix: extendFix(run, now, limits) });
  }
  const changes = EXTENDABLE.flatMap((name) => {
    const [before, after] = [run.settings.limits[name], limits[name]];
    if (after === undefined) return [];
    return `${amount(after)} ${name} (now ${before === undefined ? 'no limit' : amount(before)})`;
  });
  return `Let this run go on, up to ${changes.join(' and ')} in all?`;
}

function spent(run: Run, now: number, chosen: NewLimits): (keyof NewLimits)[] {
  const used = usedBy(run, now);
  const limits = { ...run.settings.limits, ...chosen };
  return EXTENDABLE.filter((name) => used[name] >= (limits[name] ?? Number.POSITIVE_INFINITY));
}

function amount(value: number): string {
  const digits = value < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 };
  return value.toLocaleString('en', digits);
}

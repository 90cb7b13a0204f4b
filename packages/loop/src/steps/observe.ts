import { collectCalculations } from '../calculations.ts';
import { isSameContent } from '../content.ts';
import { blocked } from '../ends.ts';
import type { Event } from '../ledger/entry.ts';
import { nextStep, outOfHours } from '../next-step.ts';
import { isCarryingOn } from '../run.ts';
import { shell, type Workplace } from '../session.ts';
import { readDrift } from './drift.ts';
import { end } from './end.ts';

const BUSY_TIMEOUT_MS = 60_000;
// A shell's exit codes for a command that it cannot run.
const NOT_RUN = [126, 127];

/** What has happened outside the run that bears on its next step. */
export async function observe(place: Workplace): Promise<Event | undefined> {
  const { run, clock } = place;
  collectCalculations(place);
  const overtime = outOfHours(run, clock.now());
  const { kind } = nextStep(run, clock.now());
  const mayWait = kind !== 'end' && kind !== 'calculate';
  const busy = mayWait ? await askIfBusy(place) : undefined;
  // If the hours run out while a calculation is busy, the run ends with its half-written results
  // unjudged.
  if (busy) return overtime && busy.type === 'pause' ? end(place, overtime) : busy;

  const isLastLook = overtime && run.stage === 'proven';
  if (!run.proof || run.stage === 'unproven' || isLastLook || isCarryingOn(run)) return undefined;
  const drift = await readDrift(place);
  return isSameContent(drift.content, run.proof.content) ? undefined : drift;
}

async function askIfBusy(place: Workplace): Promise<Event | undefined> {
  if (place.run.calculations.some(({ result }) => !result)) return { type: 'pause', why: 'busy' };
  const { busy } = place.run.settings;
  if (!busy) return undefined;
  const { exitCode, output } = await shell(place, busy, { timeoutMs: BUSY_TIMEOUT_MS });
  if (exitCode === 0) return { type: 'pause', why: 'busy' };
  if (exitCode !== undefined && !NOT_RUN.includes(exitCode)) return undefined;
  return blocked(
    place.run,
    'busy-failed',
    `The busy command gave no answer: ${busy}\n${output}`.trim(),
  );
}

import { collectCalculations } from '../calculations.ts';
import { isSameContent } from '../content.ts';
import { blocked } from '../ends.ts';
import type { Event } from '../ledger/entry.ts';
import { deadline, nextStep } from '../next-step.ts';
import { isCarryingOn } from '../run.ts';
import { shell, type Workplace } from '../session.ts';
import { readDrift } from './drift.ts';

const BUSY_TIMEOUT_MS = 60_000;
// A shell's exit codes for a command that it cannot run.
const NOT_RUN = [126, 127];

/** What has happened outside the run that bears on its next step. */
export async function observe(place: Workplace): Promise<Event | undefined> {
  const { run, clock } = place;
  collectCalculations(place);
  // Past the deadline nothing is waited for: the last work is reviewed as it stands.
  const isOvertime = clock.now() >= deadline(run);
  const { kind } = nextStep(run, clock.now());
  const mayWait = !isOvertime && kind !== 'end' && kind !== 'calculate';
  const busy = mayWait ? await askIfBusy(place) : undefined;
  if (busy) return busy;

  const isLastLook = isOvertime && run.stage === 'proven';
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

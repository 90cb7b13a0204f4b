import { randomUUID } from 'node:crypto';
import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode, openRepository, ShipGateError } from '@ship-gate/core';
import { writeAtomically } from '@ship-gate/gate/files';
import { endCalculations } from './calculations.ts';
import { type RunOptions, systemClock } from './clock.ts';
import { stopped } from './ends.ts';
import type { Event } from './ledger/entry.ts';
import { requireRun, runnersFolder } from './ledger/files.ts';
import { nextStep } from './next-step.ts';
import { queuedNotes, takeNotes } from './notes.ts';
import { type RunSession, withSession } from './session.ts';
import { describeRun, type RunStatus, runStatus, type Standing } from './status.ts';
import { notify } from './steps/end.ts';
import { takeStep } from './steps/step.ts';

const STOP_POLL_MS = 200;
const NAP_MS = 1000;

export interface Tick {
  /** What this tick put on the ledger. Nothing, if no step was due or another process is at work. */
  events: Event[];
  status: Standing;
}

/** Takes the latest run's next step, if one is due. */
export async function tick(options: RunOptions = {}): Promise<Tick> {
  const events: Event[] = [];
  try {
    return await withSession(options, async (held) => {
      const record = (event: Event): void => {
        held.record(event);
        events.push(event);
      };
      const session = { ...held, record };
      await advance(session);
      return { events, status: describeRun(session) };
    });
  } catch (error) {
    if (!hasCode(error, 'busy')) throw error;
    return { events, status: await runStatus(options) };
  }
}

/** Takes step after step, at the run's own pace, until it ends. */
export async function runToEnd(options: RunOptions = {}): Promise<RunStatus> {
  const repository = await openRepository(options);
  const files = requireRun(repository);
  const claim = join(runnersFolder(repository), `${process.pid}-${randomUUID()}`);
  await writeAtomically(claim, '');
  try {
    while (true) {
      const { size } = statSync(files.ledger);
      const { events, status } = await tick(options);
      if (status.end) break;
      // Another process that holds the run takes the notes itself.
      const hasNews = (): boolean =>
        statSync(files.ledger).size !== size || (!status.heldBy && queuedNotes(files).length > 0);
      if (events.length === 0) await rest(status, hasNews, options);
    }
  } catch (cause) {
    if (!hasCode(cause, 'aborted')) throw cause;
    const [fix] = (await runStatus({ ...options, signal: undefined })).fixes;
    throw new ShipGateError('aborted', 'Interrupted. All work so far is kept.', { cause, fix });
  } finally {
    rmSync(claim, { force: true });
  }
  return runStatus(options);
}

// Sleeps a second at a time, to notice a stop or a note, and a laptop that was asleep meanwhile.
async function rest(
  { next, heldBy }: Standing,
  hasNews: () => boolean,
  { clock = systemClock, signal, onProgress }: RunOptions,
): Promise<void> {
  const until = next?.kind === 'wait' ? next.until : clock.now() + NAP_MS;
  const what = heldBy ? `for process ${heldBy}` : `until ${new Date(until).toLocaleString('sv')}`;
  onProgress?.({ message: `Waiting ${what}` });
  while (clock.now() < until && !hasNews() && !signal?.aborted) {
    await clock.sleep(Math.min(NAP_MS, until - clock.now()));
  }
}

/** One step, unless somebody has asked for a stop: that ends the step and the run. */
export async function advance(session: RunSession): Promise<void> {
  const { run, files, clock, record } = session;
  if (!run.end) takeNotes(session);
  const isDue = !run.end && nextStep(run, clock.now()).kind !== 'wait';
  if (isDue && !existsSync(files.stop)) await untilStopped(session, takeStep);
  if (existsSync(files.stop)) {
    await endCalculations(session);
    if (!run.end) record(stopped(run));
    rmSync(files.stop, { force: true });
  }
  await notify(session);
}

async function untilStopped(
  session: RunSession,
  work: (session: RunSession) => Promise<void>,
): Promise<void> {
  const { repository, files } = session;
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(repository.signal ? [repository.signal] : [])]);
  const poll = setInterval(() => existsSync(files.stop) && stop.abort(), STOP_POLL_MS);
  try {
    await work({ ...session, repository: { ...repository, signal } });
  } catch (error) {
    if (!(stop.signal.aborted && hasCode(error, 'aborted'))) throw error;
  } finally {
    clearInterval(poll);
  }
}

import { hasCode, openRepository, ShipGateError } from '@ship-gate/core';
import { writeAtomically } from '@ship-gate/gate/files';
import { whoConfirms } from '@ship-gate/review';
import { type RunOptions, systemClock } from './clock.ts';
import { hashConfig } from './frozen-config.ts';
import type { Resumption } from './ledger/entry.ts';
import { requireRun } from './ledger/files.ts';
import { extensionQuestion, type NewLimits } from './limits.ts';
import { loadRun } from './load-run.ts';
import { queuedNotes, queueNote, takeNotes } from './notes.ts';
import { patiently, type RunSession, withSession } from './session.ts';
import { type RunStatus, runStatus } from './status.ts';
import { readHead } from './steps/guard.ts';
import { advance } from './tick.ts';

export interface ResumeOptions extends RunOptions, Resumption {
  /** Go on with the config as it is now. */
  acceptConfig?: boolean;
  /** Go on with a build on the commit and the branch that are checked out now. */
  acceptHead?: boolean;
  /** Extends the run, if `confirm` says yes. */
  limits?: NewLimits;
  /** Puts a question to a person, never to an agent. Without it, the answer is no. */
  confirm?: (confirmation: { action: 'extend'; question: string }) => Promise<boolean>;
}

export interface Resumed extends RunStatus {
  /** The question that no person said yes to. Nothing was done. */
  unconfirmed?: string;
}

/** Ends the latest run, and whatever agent, check or calculation it has at work. */
export async function stopRun(options: RunOptions = {}): Promise<RunStatus> {
  const { ledger, stop } = requireRun(await openRepository(options));
  // Fail now on a damaged ledger. A stop file left here would end the run once that is restored.
  loadRun(ledger);
  await writeAtomically(stop, '');
  await patiently(() =>
    withSession(options, async (session) => {
      // Another process may have taken the stop file, and a third resumed the run since. Without
      // the file, `advance` would then take a step.
      await writeAtomically(session.files.stop, '');
      await advance(session);
    }),
  );
  return runStatus(options);
}

/**
 * Opens a run again, with all that it has used of its limits. It sends nothing. An exhausted run
 * opens only with new limits, and one that passed only with a note.
 */
export async function resumeRun(options: ResumeOptions = {}): Promise<Resumed> {
  const { note, arrived, newThread, acceptConfig, acceptHead, limits } = options;
  if (note?.trim() === '') throw new ShipGateError('bad-usage', 'The note is empty.');
  const files = requireRun(await openRepository(options));
  const hasMore = [arrived, newThread, acceptConfig, acceptHead, limits].some(isSaid);
  if (note !== undefined && !hasMore && !loadRun(files.ledger).run.end) {
    await queueNote(files, note, (options.clock ?? systemClock).now());
    return runStatus(options);
  }
  const unconfirmed = await patiently(() =>
    withSession(options, (held) => reopen(held, options)),
  ).catch((cause: unknown) => {
    if (!hasCode(cause, 'busy')) throw cause;
    const advice = 'Try again once the step has ended. A note by itself needs no wait.';
    throw new ShipGateError('busy', `The run is taking a step, so nothing was changed. ${advice}`, {
      cause,
    });
  });
  return { ...(await runStatus(options)), unconfirmed };
}

/**
 * Records what the person said. If they did not confirm an extension, returns that question
 * instead.
 */
async function reopen(session: RunSession, options: ResumeOptions): Promise<string | undefined> {
  const { run, repository, files, clock, record } = session;
  const { arrived, newThread, note, limits, confirm } = options;
  if (arrived !== undefined && !run.pending) {
    throw new ShipGateError(
      'bad-usage',
      'No prompt is in doubt, so there is nothing to say about one.',
    );
  }
  if (newThread && run.pending) {
    throw new ShipGateError(
      'bad-usage',
      'The last prompt must be accounted for first. Resume in the same thread.',
    );
  }
  const config = options.acceptConfig ? hashConfig(repository) : undefined;
  const checkout = options.acceptHead ? await readHead(repository) : undefined;
  if (limits) {
    const question = extensionQuestion(run, clock.now(), limits);
    if (!(await confirm?.({ action: 'extend', question }))) return question;
    record({ type: 'extension', limits, by: await whoConfirms(repository) });
  }
  if (note !== undefined) await queueNote(files, note, clock.now());

  const outcome = run.end?.outcome;
  const staysShut =
    outcome === 'exhausted' || (outcome === 'passed' && queuedNotes(files, run).length === 0);
  const hasNews = [arrived, newThread, config, checkout].some(isSaid);
  if (!staysShut && (outcome || hasNews || run.pause?.why === 'quota'))
    record({ type: 'resume', arrived, newThread, config, checkout });
  takeNotes(session);
  return undefined;
}

function isSaid(value: unknown): boolean {
  return value !== undefined;
}

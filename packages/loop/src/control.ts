import { openRepository, ShipGateError } from '@ship-gate/core';
import { writeAtomically } from '@ship-gate/gate/files';
import type { RunOptions } from './clock.ts';
import { hashConfig } from './frozen-config.ts';
import type { Resumption } from './ledger/entry.ts';
import { requireRun } from './ledger/files.ts';
import { loadRun } from './load-run.ts';
import { patiently, withSession } from './session.ts';
import { checkPass, describeRun, type RunStatus } from './status.ts';
import { advance } from './tick.ts';

export interface ResumeOptions extends RunOptions, Resumption {
  /** Go on with the config as it is now. */
  acceptConfig?: boolean;
}

/** Ends the latest run, and whatever agent or check it has at work. */
export async function stopRun(options: RunOptions = {}): Promise<RunStatus> {
  const { ledger, stop } = requireRun(await openRepository(options));
  // A ledger that is refused must not leave a request behind.
  loadRun(ledger);
  await writeAtomically(stop, '');
  return patiently(() =>
    withSession(options, async (session) => {
      // Had the request been answered and the run resumed meanwhile, this would take a step.
      await writeAtomically(session.files.stop, '');
      await advance(session);
      return { ...describeRun(session), ...(await checkPass(session.repository, session.run)) };
    }),
  );
}

/**
 * Opens a blocked or stopped run again, with all that it has used of its limits. It sends nothing.
 * A run that passed or is exhausted stays as it is.
 */
export function resumeRun(options: ResumeOptions = {}): Promise<RunStatus> {
  const { arrived, newThread, note, acceptConfig } = options;
  return patiently(() =>
    withSession(options, async (session) => {
      const { run, repository, record } = session;
      const outcome = run.end?.outcome;
      if (outcome === 'passed' || outcome === 'exhausted')
        return { ...describeRun(session), ...(await checkPass(repository, run)) };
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
      const config = acceptConfig ? hashConfig(repository) : undefined;
      const hasNews = [arrived, newThread, note, config].some((said) => said !== undefined);
      if (outcome || hasNews || run.pause?.why === 'quota')
        record({ type: 'resume', arrived, newThread, note, config });
      return describeRun(session);
    }),
  );
}

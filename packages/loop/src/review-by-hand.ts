import { openRepository } from '@ship-gate/core';
import { loadConfig } from '@ship-gate/gate/config';
import { type ReviewOptions, type ReviewResult, review, runChecks } from '@ship-gate/review';
import { requireRun } from './ledger/files.ts';
import { loadRun } from './load-run.ts';
import { checksOf } from './settings.ts';
import { reviewOptions } from './steps/inspect.ts';

/**
 * For work that was finished by hand: runs the latest run's checks, which `review` does not know,
 * and its round of the ship gate only if they pass. The run stays as it ended.
 */
export async function reviewRun(
  options: Pick<ReviewOptions, 'cwd' | 'signal' | 'onProgress' | 'anotherRound' | 'confirm'> = {},
): Promise<ReviewResult> {
  const repository = await openRepository(options);
  const { run } = loadRun(requireRun(repository).ledger);
  const results = await runChecks(repository, loadConfig(repository), checksOf(run.settings));
  const failed = results.find(({ exitCode }) => exitCode !== 0);
  if (failed) return { kind: 'proof-failed', ...failed };
  return review({ ...options, ...reviewOptions({ repository, run }) });
}

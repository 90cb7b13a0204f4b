// Fixes that set aside what lies in the working tree and is no part of the work to ship.
import { ignoreWorktreeFix, makeFix, type Options, openRepository } from '@ship-gate/core';
import type { Decision } from '@ship-gate/gate';

/** A linked worktree inside this one is to be ignored, and neither reviewed nor committed. */
export async function withWorktreesIgnored(
  decision: Decision,
  options: Options,
): Promise<Decision> {
  const [reason] = decision.reasons;
  if (!reason || decision.changes.length === 0) return decision;
  const repository = await openRepository(options);
  const fixes = decision.changes.flatMap(({ path }) => ignoreWorktreeFix(repository, path) ?? []);
  if (fixes.length === 0) return decision;
  const steps = [...fixes, reason.fix].flatMap((fix) => fix.steps);
  const fix = makeFix(steps, { ...reason.fix, folder: repository.root });
  const reasons = decision.reasons.with(0, { ...reason, fix });
  return { ...decision, reasons };
}

// Fixes that set aside what lies in the working tree and is no part of the work to ship.
import { type Fix, git, ignoreWorktreeFix, type Options, openRepository } from '@ship-gate/core';
import type { Decision } from '@ship-gate/gate';

// Given the plain name of an ignored folder, even to leave it out, a stash stops half way.
const OUTSIDE_RECORDS = [':/', ':/![.]ai/*'];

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
  // What is left is other content than any approval that covered the worktree.
  const next = reason.code === 'commit-differs' ? 'ship-gate review' : reason.fix.command;
  const command = [...fixes.map((fix) => fix.command), next].join(' && ');
  const reasons = decision.reasons.with(0, { ...reason, fix: { ...reason.fix, command } });
  return { ...decision, reasons };
}

/** The stash that takes the working tree back to its commit, where a stash can. Records stay. */
export async function stashFix({ reasons }: Decision, options: Options): Promise<Fix | undefined> {
  if (reasons.some(({ code }) => code === 'unresolved-request')) return undefined;
  const repository = await openRepository(options);
  const status = ['status', '--porcelain=2', '--untracked-files=all', '--ignore-submodules=none'];
  const changed = String(await git(repository, [...status, '--', ...OUTSIDE_RECORDS]));
  // A stash leaves submodules and embedded repositories as they are.
  if (changed === '' || /^[12u] .. S|^\? .*\/"?$/m.test(changed)) return undefined;
  const paths = OUTSIDE_RECORDS.map((path) => `'${path}'`).join(' ');
  return { command: `git stash --include-untracked -- ${paths}`, needsPerson: false };
}

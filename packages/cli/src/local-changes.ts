// Fixes that set aside what lies in the working tree and is no part of the work to ship.
import {
  type Fix,
  git,
  ignoreWorktreeFix,
  literalPaths,
  makeFix,
  type Options,
  openRepository,
  type Repository,
} from '@ship-gate/core';
import type { Decision } from '@ship-gate/gate';

// The Finder and Windows Explorer write these into any folder that they show.
const FOLDER_SETTINGS = /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$/;

/** A linked worktree inside this one, or a `.DS_Store`, is to be ignored, and not reviewed. */
export async function withClutterIgnored(decision: Decision, options: Options): Promise<Decision> {
  const [reason] = decision.reasons;
  if (!reason || decision.changes.length === 0) return decision;
  const repository = await openRepository(options);
  const paths = decision.changes.map(({ path }) => path);
  const worktrees = paths.flatMap((path) => ignoreWorktreeFix(repository, path) ?? []);
  const files = await ignoreFileFixes(repository, paths);
  if (worktrees.length + files.length === 0) return decision;
  // Where they alone are new since an approval, ignoring them opens the gate.
  const isEnough = reason.code === 'content-changed' && files.length === paths.length;
  const steps = [...worktrees, ...files, ...(isEnough ? [] : [reason.fix])].flatMap(
    (fix) => fix.steps,
  );
  const fix = makeFix(steps, { ...reason.fix, folder: repository.root });
  return { ...decision, reasons: decision.reasons.with(0, { ...reason, fix }) };
}

async function ignoreFileFixes(repository: Repository, paths: string[]): Promise<Fix[]> {
  const named = paths.filter((path) => FOLDER_SETTINGS.test(path));
  if (named.length === 0 || !repository.hasGit) return [];
  const untracked = await git(repository, [
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    ...literalPaths(named),
  ]);
  return (String(untracked).match(/[^\0]+/g) ?? []).map((path) =>
    makeFix([['ship-gate', 'ignore', path.replace(/^-/, './-')]]),
  );
}

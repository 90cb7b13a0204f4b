import { git, hasCode, type Repository } from '@ship-gate/core';
import {
  CONFIG_FILE,
  type Config,
  exemptions,
  globList,
  loadConfigAt,
  parseConfig,
  type Rules,
} from '@ship-gate/gate';
import type { Why } from '../diff/classify.ts';
import { findGenerated } from './generated.ts';
import { type Guideline, readGuidelines } from './guidelines.ts';

/** What a change is judged by. It cannot alter any of this for itself. */
export interface Standards {
  /** Which of these paths are only named to the reviewer, and why. */
  findSpared: (paths: string[]) => Promise<Map<string, Why>>;
  /** Whether a path may hold secrets. */
  isAllowed: (path: string) => boolean;
  guidelinesFor: (paths: readonly string[]) => Promise<Guideline[]>;
}

/** The standards as `commit`, where the change starts, has them. A project's first round has none. */
export async function loadStandards(
  repository: Repository,
  rules: Rules,
  commit: string | undefined,
): Promise<Standards> {
  const { review, secrets } = await configAt(repository, rules, commit);
  const isSummarized = exemptions(review.summarize);
  return {
    isAllowed: globList(secrets.allow),
    guidelinesFor: async (paths) =>
      commit ? readGuidelines(repository, commit, paths, review.guidelines) : [],
    findSpared: async (paths) => {
      const generated = commit ? await findGenerated(repository, commit, paths) : [];
      return new Map([
        ...paths.filter(isSummarized).map((path): [string, Why] => [path, 'summarized']),
        ...generated
          .filter((path) => path !== CONFIG_FILE)
          .map((path): [string, Why] => [path, 'generated']),
      ]);
    },
  };
}

async function configAt(
  repository: Repository,
  { config, policy }: Rules,
  commit: string | undefined,
): Promise<Config> {
  if (policy || !commit) return config;
  // A config that git ignores is the user's own, and no part of any change.
  const ignored = await git(repository, ['check-ignore', '--', CONFIG_FILE], { okExitCodes: [1] });
  if (ignored.length > 0) return config;
  return loadConfigAt(repository, commit, commit).catch((error: unknown) => {
    // Otherwise the change that mends a broken config could not be reviewed.
    if (hasCode(error, 'bad-config')) return parseConfig('');
    throw error;
  });
}

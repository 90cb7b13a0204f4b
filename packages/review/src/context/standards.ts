import { git, hasCode } from '@ship-gate/core';
import {
  CONFIG_FILE,
  type Config,
  globList,
  loadConfigAt,
  parseConfig,
} from '@ship-gate/gate/config';
import { exemptions, type Grounds } from '@ship-gate/gate/decision';
import type { Why } from '../diff/classify.ts';
import { type History, roundsOnCommits } from '../history/history.ts';
import { findGenerated } from './generated.ts';
import { type Guideline, readGuidelines } from './guidelines.ts';

/** What a change is judged by. It cannot alter any of this for itself. */
export interface Standards {
  /** Where the change starts: the merge base, else the latest commit that was let through. */
  commit: string | undefined;
  /** Which of these paths are only named to the reviewer, and why. */
  findSpared: (paths: string[]) => Promise<Map<string, Why>>;
  /** Whether a path may hold secrets. */
  isAllowed: (path: string) => boolean;
  guidelinesFor: (paths: readonly string[]) => Promise<Guideline[]>;
}

/** The standards as the start of the change has them. Where it has none, the user's config counts. */
export async function loadStandards(grounds: Grounds, history: History): Promise<Standards> {
  const { repository } = grounds;
  const commit = history.mergeBase ?? lastAccepted(history);
  const { review, secrets } = await configAt(grounds, commit);
  const isSummarized = exemptions(review.summarize);
  return {
    commit,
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

function lastAccepted(history: History): string | undefined {
  return roundsOnCommits(history, history.unmerged).find(
    ({ round }) => round.receipt.outcome !== 'refused' && round.isTrusted(),
  )?.commit;
}

async function configAt(
  { repository, rules: { config, policy } }: Grounds,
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

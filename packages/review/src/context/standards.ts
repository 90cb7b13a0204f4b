import {
  CONFIG_FILE,
  type Config,
  globList,
  isPersonal,
  loadReadableConfig,
  parseConfig,
  type Severity,
} from '@ship-gate/gate/config';
import { exemptions, type Grounds } from '@ship-gate/gate/decision';
import { isBlocking } from '@ship-gate/gate/records';
import type { Why } from '../diff/classify.ts';
import { type History, roundsOnCommits } from '../history/history.ts';
import { findGenerated } from './generated.ts';
import { type Guideline, readGuidelines } from './guidelines.ts';

/** What a change is judged by. It cannot alter any of this for itself. */
export interface Standards {
  /** Where the change starts: the merge base, else the latest commit that was let through. */
  commit: string | undefined;
  /** The stricter of the base's and the change's own. */
  blockOn: Severity;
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
  const own = grounds.rules.config.review.blockOn;
  return {
    commit,
    blockOn: isBlocking({ severity: own }, review.blockOn) ? review.blockOn : own,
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
  if (policy || !commit || (await isPersonal(repository, commit))) return config;
  // Otherwise the change that mends a broken config could not be reviewed.
  return (await loadReadableConfig(repository, commit)) ?? parseConfig('');
}

import { isDeepStrictEqual } from 'node:util';
import { displayPath } from '@ship-gate/core';
import { CONFIG_FILE, type Config } from '../config/config.ts';
import { globList } from '../config/globs.ts';
import { isLockFile } from '../config/lock-files.ts';
import { isVendor } from '../config/vendors.ts';
import type { Reliance, Reviewer } from '../records/receipt.ts';

/**
 * What an approval rests on that `config` does not allow. A change can loosen its own config
 * before its review, so under a policy the receipt's account of that review is held against it.
 */
export function breaches(
  { reviewers, summarized, skipped, carriedOver }: Reliance,
  config: Config,
  editedAgents: readonly string[] = [],
): string[] {
  const { summarize, skipPaths, carryOverRebase } = config.review;
  const unseen = (paths: string[], allowed: (path: string) => boolean, how: string): string[] =>
    paths
      .filter((path) => !allowed(path))
      .slice(0, 5)
      .map((path) => `${displayPath(path)} was ${how}`);
  return [
    ...reviewers.flatMap((reviewer) => reviewerBreach(reviewer, config, editedAgents) ?? []),
    // Version 0.1.0 only named lock files.
    ...unseen(
      summarized.filter((path) => !isLockFile(path)),
      exemptions(summarize),
      'not shown to the reviewer',
    ),
    ...unseen(skipped, exemptions(skipPaths), 'skipped'),
    ...(carriedOver && !carryOverRebase ? ['it was carried over a rebase'] : []),
  ];
}

/** Whether `globs` spare a file from being read. The config itself is never spared. */
export function exemptions(globs: readonly string[]): (path: string) => boolean {
  const isListed = globList(globs);
  return (path) => path !== CONFIG_FILE && isListed(path);
}

function reviewerBreach(
  reviewer: Reviewer,
  config: Config,
  editedAgents: readonly string[],
): string | undefined {
  const { name } = reviewer;
  const allowed = Object.hasOwn(config.agents, name) ? config.agents[name] : undefined;
  if (!(allowed || isVendor(name)) || !isDeepStrictEqual(reviewer.command, allowed?.command)) {
    return `its reviewer ${name} is not one of the policy's`;
  }
  if (editedAgents.includes(name)) return `the program of its reviewer ${name} is not the policy's`;
  for (const setting of ['model', 'effort', 'profile'] as const) {
    const [required, used] = [allowed?.[setting], reviewer[setting]];
    if (required && required !== used && !(setting === 'model' && required === reviewer.alias)) {
      return `${name} did not run with ${setting} ${required}${used ? `, but with ${used}` : ''}`;
    }
  }
  if (reviewer.sameVendor && !config.review.allowSameVendor) return `${name} reviewed its own work`;
  return undefined;
}

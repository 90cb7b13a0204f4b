import { posix } from 'node:path';
import type { Repository } from '@ship-gate/core';
import type { Config } from '../config/config.ts';
import { findInCommit } from '../files/commit.ts';
import type { Rules } from './rules.ts';

/** Whether the subject has the blob `id` at `path` or, with no `id`, nothing there. */
export type HasBlob = (path: string, id: string | undefined) => Promise<boolean>;

/** The policy's command agents whose command names a file that the subject has changed. */
export async function findEditedAgents(
  repository: Repository,
  { config, policy }: Rules,
  hasBlob: HasBlob,
): Promise<string[]> {
  if (!policy) return [];
  const edited = new Set<string>();
  for (const [name, { command = [] }] of Object.entries(config.agents)) {
    for (const path of command.flatMap(pathIn)) {
      const allowed = await findInCommit(repository, policy.commit, path);
      if (!(await hasBlob(path, allowed?.id))) edited.add(name);
    }
  }
  return [...edited];
}

/** The command agents whose command names one of `paths`. */
export function agentsAmong({ agents }: Config, paths: readonly string[]): string[] {
  return Object.entries(agents).flatMap(([name, { command = [] }]) =>
    command.flatMap(pathIn).some((path) => paths.includes(path)) ? name : [],
  );
}

// Any word may be a path in the repository, and so may the value of `--flag=value`.
function pathIn(word: string): string[] {
  const path = posix.normalize(word.replace(/^-[^=]*=/, ''));
  return /^([-/]|\.\.(\/|$))/.test(path) ? [] : [path];
}

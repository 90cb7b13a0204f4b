import { basename } from 'node:path';
import { type Options, openObjectStore, openRepository, type Repository } from '@ship-gate/core';
import { openStore, type RecordStore } from '../records/store.ts';
import { loadRules, type Rules } from './rules.ts';

/** What all the decisions of one command go by. */
export interface Grounds {
  repository: Repository;
  rules: Rules;
  store: RecordStore;
}

export async function loadGrounds(repository: Repository, policy?: string): Promise<Grounds> {
  return { repository, rules: await loadRules(repository, policy), store: openStore(repository) };
}

/** A bare repository is what others clone, so there its own default branch is the policy. */
export async function openGrounds(
  options: Options & { policy?: string },
  { needsWorkingTree }: { needsWorkingTree: boolean },
): Promise<Grounds> {
  const repository = await (needsWorkingTree ? openRepository : openObjectStore)(options);
  const isBare = repository.root === repository.gitDir;
  // In a clone's `.git` folder, HEAD is only what the user has checked out.
  if (isBare && options.policy === undefined && basename(repository.gitDir) === '.git')
    await openRepository(options);
  return loadGrounds(repository, options.policy ?? (isBare ? 'HEAD' : undefined));
}

import type { Repository } from '@ship-gate/core';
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

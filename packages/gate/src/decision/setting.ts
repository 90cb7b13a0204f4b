import type { Repository } from '@ship-gate/core';
import { type RecordLoader, recordLoader } from '../records/records.ts';
import { loadRules, type Rules } from './rules.ts';

/** What all the decisions of one command share. */
export interface Setting {
  repository: Repository;
  rules: Rules;
  loadRecords: RecordLoader;
}

export async function loadSetting(repository: Repository, policy?: string): Promise<Setting> {
  const rules = await loadRules(repository, policy);
  return { repository, rules, loadRecords: recordLoader(repository) };
}

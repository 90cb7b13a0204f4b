import { isDeepStrictEqual } from 'node:util';
import { listAncestors } from '@ship-gate/core';
import type { Config } from '../config/config.ts';
import { loadConfigAt, loadReadableConfig, parseConfig } from '../config/load-config.ts';
import { isPersonal } from '../config/personal.ts';
import { defaultBranch } from '../config/target.ts';
import { withoutStrangers } from '../records/shared-ref.ts';
import type { Grounds } from './grounds.ts';
import { matchWorkingTree } from './match-working-tree.ts';
import { isTrusted } from './rules.ts';

/**
 * The config whose keys may loosen the gate. An edit to them counts once the target has it or a
 * review has approved it, so that nobody turns the gate off by saving a file.
 */
export async function approvedConfig(grounds: Grounds): Promise<Config> {
  const { repository, rules } = grounds;
  const { config } = rules;
  const defaults = parseConfig('');
  const isAlike = (other: Config): boolean =>
    isDeepStrictEqual(loosening(config), loosening(other));
  if (rules.policy || isAlike(defaults)) return config;

  const target = await defaultBranch(repository);
  // A typo in the target's config loosens nothing, and must not stop the review that mends it.
  const ofTarget = (target && (await loadReadableConfig(repository, target.commit))) ?? defaults;
  if (isAlike(ofTarget)) return config;
  if (await isPersonal(repository, target?.commit)) return config;

  const commit = await lastApprovedCommit(grounds, target?.commit);
  const approved = commit ? await loadConfigAt(repository, commit, commit) : ofTarget;
  if (isAlike(approved)) return config;
  return (await matchWorkingTree(grounds)).reasons.length === 0 ? config : approved;
}

function loosening({ push, review }: Config): unknown {
  const { skipPaths, skipVersionBumps, carryOverRebase } = review;
  return { push, skipPaths, skipVersionBumps, carryOverRebase };
}

/** The newest approved commit behind HEAD that the target does not have yet. */
async function lastApprovedCommit(
  { repository, rules, store }: Grounds,
  target: string | undefined,
): Promise<string | undefined> {
  const head = await repository.resolveCommit('HEAD');
  if (!head) return undefined;
  const unmerged = await listAncestors(repository, [head, ...(target ? [`^${target}`] : [])]);
  const records = await store.find({ trees: unmerged.map(({ tree }) => tree) }, head);
  const receipts = withoutStrangers(records, rules.trusted).flatMap(({ receipt }) => receipt ?? []);
  const inOrder = receipts.toSorted(
    (a, b) => Date.parse(a.completedAt) - Date.parse(b.completedAt),
  );
  const lastOnTree = new Map(inOrder.map((receipt) => [receipt.tree, receipt]));
  return unmerged.find(({ tree }) => {
    const receipt = lastOnTree.get(tree);
    return receipt && receipt.outcome !== 'refused' && isTrusted(receipt.open(), rules);
  })?.commit;
}

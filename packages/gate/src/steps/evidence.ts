import type { Repository } from '@ship-gate/core';
import { refusesGoingBack } from '../decision/policy-history.ts';
import type { Rules } from '../decision/rules.ts';
import { isAccepted, isOn, isRefused, isRefusedLater } from './approvals.ts';
import { Contents } from './contents.ts';
import type { Graph } from './graph.ts';
import { Merges } from './merges.ts';
import type { Receipts } from './receipts.ts';
import type { Ends, SignedRecord } from './step.ts';

/** Everything that the rules on steps may look at. */
export interface Evidence {
  repository: Repository;
  graph: Graph;
  contents: Contents;
  merges: Merges;
  receipts: Receipts;
  /** The rules of today. */
  rules: Rules;
  /** In an audit, the rules that the target had at a commit of its line. */
  rulesAt?: (commit: string) => Promise<Rules | undefined>;
  /** The target's tip, where the question is about steps that have landed on it. */
  landedOn?: string;
  /** Under a policy, the command agents whose program the subject changes. */
  editedAgents?: readonly string[];
}

export async function withEvidence<Value>(
  given: Omit<Evidence, 'contents' | 'merges'>,
  use: (evidence: Evidence) => Promise<Value>,
): Promise<Value> {
  const contents = new Contents(given.repository, given.graph);
  const merges = new Merges(given.repository, contents.madeTrees);
  try {
    await given.receipts.preload(await contents.trees());
    return await use({ ...given, contents, merges });
  } finally {
    await merges.close();
  }
}

/** The receipts on a tree that bear on a step to `commit`, newest first. */
export async function receiptsFor(
  { repository, graph, contents, receipts, landedOn: target }: Evidence,
  tree: string,
  commit: string,
): Promise<SignedRecord[]> {
  const bearing: SignedRecord[] = [];
  const isOtherTree = tree !== (await contents.treeOf(commit));
  for (const record of await receipts.onTree(tree)) {
    const { mergeBase = '' } = record.receipt;
    // Most refusals are of drafts on an older base, and the graph shows that with no call of git.
    const mayGoBack = !graph.commits.has(mergeBase) || graph.isAncestor(commit, mergeBase);
    const goesBack =
      target &&
      mayGoBack &&
      (await refusesGoingBack(repository, record.receipt, { commit, target, isOtherTree }));
    if (!goesBack) bearing.push(record);
  }
  return bearing;
}

/** The receipts on exactly what a commit ships, newest first. */
export async function receiptsOn(evidence: Evidence, commit: string): Promise<SignedRecord[]> {
  const content = await evidence.contents.of(commit);
  const records = await receiptsFor(evidence, content.tree, commit);
  return records.filter((record) => isOn(record, content));
}

/** The approvals and overrides of exactly what a commit ships that still count, newest first. */
export async function standingOn(evidence: Evidence, commit: string): Promise<SignedRecord[]> {
  const { contents, rules, editedAgents = [] } = evidence;
  const onTree = await receiptsFor(evidence, await contents.treeOf(commit), commit);
  return (await receiptsOn(evidence, commit)).filter(
    (record) =>
      record.receipt.outcome !== 'refused' &&
      !isRefusedLater(record, onTree) &&
      isAccepted(record, rules, editedAgents),
  );
}

export async function isRefusedAt(evidence: Evidence, commit: string): Promise<boolean> {
  return isRefused(await receiptsOn(evidence, commit), evidence.rules);
}

/**
 * Whether today's rules allow a step, or else the target's of that time. Those must have allowed
 * it both where it starts and just before it landed: a commit inside it may have added a signer.
 */
export async function isAllowed(
  { graph, rules, rulesAt }: Evidence,
  { from, to }: Ends,
  allows: (rules: Rules) => boolean | Promise<boolean>,
): Promise<boolean> {
  if (await allows(rules)) return true;
  if (!rulesAt) return false;
  for (const commit of [graph.beforeLanding(to), graph.line[graph.depthOf(from)]]) {
    const then = commit && (await rulesAt(commit));
    if (!then || !(await allows(then))) return false;
  }
  return true;
}

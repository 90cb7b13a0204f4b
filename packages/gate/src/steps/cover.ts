// Whether an approval covers one step. As in docs/steps.md, the approval has the tree T and the
// base B, and the step runs from P to M.
import { isAiCode } from '@ship-gate/core';
import { agentsAmong } from '../decision/edited-agents.ts';
import { exemptions } from '../decision/policy.ts';
import type { Rules } from '../decision/rules.ts';
import { isAccepted, isOn, isRefusedLater } from './approvals.ts';
import { type Evidence, isAllowed, isRefusedAt, receiptsFor } from './evidence.ts';
import { mergeWhole } from './merges.ts';
import {
  baseOf,
  type Ends,
  type FoundStep,
  pathsDigest,
  type SignedRecord,
  type StepContent,
} from './step.ts';

/** An approval, held against one step. `base` is the commit B at which its change starts. */
export interface StepClaim extends Ends {
  record: SignedRecord;
  base: string;
}

/** The step, if the approval counts, and its change makes the step's end out of its start. */
export async function approvedStep(
  evidence: Evidence,
  claim: StepClaim,
): Promise<FoundStep | undefined> {
  const { contents, editedAgents = [] } = evidence;
  const { record, from, to } = claim;
  if (isRefusedLater(record, await receiptsFor(evidence, record.receipt.tree, to)))
    return undefined;
  const isExact = isOn(record, await contents.of(to));
  // A command agent's approval does not count for a step that edits that agent's own program.
  const hasCommand = record.receipt.open().reliesOn.reviewers.some(({ command }) => command);
  const paths = hasCommand ? await contents.changedPaths(from, to) : [];
  const accepts = (rules: Rules): boolean =>
    (isExact || rules.config.review.carryOverRebase) &&
    isAccepted(record, rules, [...editedAgents, ...agentsAmong(rules.config, paths)]);
  if (!(await isAllowed(evidence, claim, accepts))) return undefined;
  const skipped = await fit(evidence, claim);
  if (!skipped || (!isExact && (await isRefusedSince(evidence, claim)))) return undefined;
  const reviewed = isExact ? 'reviewed' : 'rebased';
  const cover = record.receipt.kind === 'override' ? 'overridden' : reviewed;
  return { from, to, cover, record, skipped };
}

/**
 * Whether merging T into P over B gives M's tree, with no conflict, in paths that B to T changes.
 * If so, the paths under `review.skipPaths` in which M differs from that merge.
 */
export async function fit(evidence: Evidence, claim: StepClaim): Promise<string[] | undefined> {
  const { contents, merges, rules } = evidence;
  const { record, base, from, to } = claim;
  const end = await contents.of(to);
  if (base === from) return isOn(record, end) ? [] : undefined;
  if (!(await isAtHand(evidence, claim))) return undefined;
  const merged = await mergeInto(evidence, claim, from);
  if (merged?.aiCode !== end.aiCode) return undefined;

  // The author may have gone on with the docs after the approval, before the branch was merged.
  const { skipPaths } = rules.config.review;
  if (merged.tree !== end.tree && skipPaths.length === 0) return undefined;
  const rest = merged.tree === end.tree ? [] : await merges.changedPaths(merged.tree, end.tree);
  if (!rest.every(exemptions(skipPaths))) return undefined;
  // Where the base has renamed a file, git merges the edit into a path that the reviewer never saw.
  const read = new Set([...(await approvedPaths(evidence, claim)), ...rest]);
  const changed = await contents.changedPaths(from, to);
  return changed.every((path) => read.has(path) || isAiCode(path)) ? rest : undefined;
}

/**
 * Those of `commits`, oldest first, that hold the claim's change: merging T into one changes nothing.
 * A merge is slow, so none is tried until the commits have touched every path of that change.
 */
export async function* holders(
  evidence: Evidence,
  claim: StepClaim,
  commits: readonly string[],
): AsyncGenerator<string> {
  const { contents } = evidence;
  if (commits.length === 0) return;
  const paths = new Set(await approvedPaths(evidence, claim));
  const untouched = new Set(paths);
  for (const commit of commits) {
    const touched = [...(await contents.changesOf(commit)).keys()].filter(
      (path) => paths.has(path) || isAiCode(path),
    );
    for (const path of touched) untouched.delete(path);
    if (touched.length === 0 || untouched.size > 0) continue;
    if (await holds(evidence, claim, commit)) yield commit;
  }
}

/** Whether the target took in a step's approved change, and its `tip` no longer holds it. */
export async function wasUndone(
  evidence: Evidence,
  { record, from, to }: FoundStep,
  tip: string,
): Promise<boolean> {
  const base = record && baseOf(record.receipt.open());
  if (!base) return false;
  const claim = { record, base, from, to };
  for await (const _ of holders(evidence, claim, evidence.graph.onLine(base, tip)))
    return !(await holds(evidence, claim, tip));
  return false;
}

async function holds(evidence: Evidence, claim: StepClaim, commit: string): Promise<boolean> {
  const merged = await mergeInto(evidence, claim, commit);
  const there = await evidence.contents.of(commit);
  return merged?.tree === there.tree && merged.aiCode === there.aiCode;
}

/** Whether a commit of the step was refused that the approved content was not built on. */
async function isRefusedSince(evidence: Evidence, claim: StepClaim): Promise<boolean> {
  const { graph } = evidence;
  // A working tree that was approved may never have been committed as it stood.
  const approved = [...(await approvedCommits(evidence, claim)), claim.record.receipt.head ?? ''];
  for (const commit of graph.between(claim.from, claim.to)) {
    const isAnswered = approved.some((later) => graph.isAncestor(commit, later));
    if (!isAnswered && (await isRefusedAt(evidence, commit))) return true;
  }
  return false;
}

/** The commits in M's history that have T. */
async function approvedCommits({ graph, contents }: Evidence, { record, to }: StepClaim) {
  const commits = await contents.commitsWith(record.receipt.tree);
  return commits.filter((commit) => graph.isAncestor(commit, to));
}

/**
 * Whether M's history has T, or T can be rebuilt from M. That this clone happens to have the object
 * does not count: CI's clone would not, and the two must agree.
 */
async function isAtHand(evidence: Evidence, claim: StepClaim): Promise<boolean> {
  const { contents, merges } = evidence;
  const { record, base, from, to } = claim;
  if ((await approvedCommits(evidence, claim)).length > 0) return true;
  const [b, p, m] = [
    await contents.treeOf(base),
    await contents.treeOf(from),
    await contents.treeOf(to),
  ];
  return (await merges.merge(p, b, m)) === record.receipt.tree;
}

async function mergeInto(
  { contents, merges }: Evidence,
  { record: { receipt }, base }: StepClaim,
  commit: string,
): Promise<StepContent | undefined> {
  const [old, ours] = [await contents.of(base), await contents.of(commit)];
  // A receipt of format 1 says nothing of the code in `.ai/`, so it changes none.
  const aiCode = mergeWhole(old.aiCode, ours.aiCode, receipt.aiCode?.git ?? old.aiCode);
  const tree = await merges.merge(old.tree, ours.tree, receipt.tree);
  return aiCode === undefined || tree === undefined ? undefined : { tree, aiCode };
}

/** The paths that B to T changes. Mostly the receipt's digest shows that they are the step's own. */
async function approvedPaths({ contents, merges }: Evidence, claim: StepClaim): Promise<string[]> {
  const { record, base, from, to } = claim;
  const { tree, changedPaths } = record.receipt;
  const ofStep = (await contents.changedPaths(from, to)).filter((path) => !isAiCode(path));
  if (pathsDigest(ofStep) === changedPaths) return ofStep;
  return merges.changedPaths(await contents.treeOf(base), tree);
}

// Whether one step is covered: by an approval, or because it changes nothing that needs one.
import { isAiCode } from '@ship-gate/core';
import { agentsAmong } from '../decision/edited-agents.ts';
import { exemptions } from '../decision/policy.ts';
import type { Rules } from '../decision/rules.ts';
import { MEGABYTE } from '../files/text.ts';
import { isAccepted, isOn, isRefused, isRefusedLater } from './approvals.ts';
import type { Changes } from './contents.ts';
import type { Evidence } from './evidence.ts';
import { mergeWhole } from './merges.ts';
import { type FoundStep, pathsDigest, type SignedRecord, type StepContent } from './step.ts';
import { isManifest, isVersionBump } from './version-bump.ts';

type Ends = Pick<FoundStep, 'from' | 'to'>;

/** An approval, held against one step. `base` is the commit B at which its change starts. */
export interface StepClaim extends Ends {
  record: SignedRecord;
  base: string;
}

/** The step, if its change needs no approval, and it is no way round a refusal. */
export async function freeStep(evidence: Evidence, ends: Ends): Promise<FoundStep | undefined> {
  const step = await freeChange(evidence, ends);
  if (!step || step.cover === 'unchanged') return step;
  // A second bump does not mend what a reviewer found at the first.
  const { from, to } = ends;
  for (const commit of evidence.graph.between(from, to)) {
    if ((await isRefusedAt(evidence, commit)) && (await freeChange(evidence, { from: commit, to })))
      return undefined;
  }
  return step;
}

export async function isRefusedAt(
  { contents, receipts, rules }: Evidence,
  commit: string,
): Promise<boolean> {
  const content = await contents.of(commit);
  const onTree = await receipts.onTree(content.tree);
  return isRefused(
    onTree.filter((record) => isOn(record, content)),
    rules,
  );
}

/** The step, if it changes nothing, only `review.skipPaths`, or only the project's version. */
async function freeChange(evidence: Evidence, ends: Ends): Promise<FoundStep | undefined> {
  const changes = await evidence.contents.changes(ends.from, ends.to);
  if (changes.size === 0) return { ...ends, cover: 'unchanged' };
  const skipped = [...changes.keys()];
  const isFree = async ({ config: { review } }: Rules): Promise<boolean> => {
    const isListed = exemptions(review.skipPaths);
    const rest: Changes = new Map([...changes].filter(([path]) => !isListed(path)));
    return (
      rest.size === 0 || (review.skipVersionBumps && (await onlyBumps(evidence, ends.from, rest)))
    );
  };
  if (!(await isAllowed(evidence, ends, isFree))) return undefined;
  const isBump =
    skipped.some(isManifest) && !skipped.every(exemptions(evidence.rules.config.review.skipPaths));
  return { ...ends, cover: isBump ? 'version-bump' : 'skipped', skipped };
}

/** The step, if the approval counts, and its change makes the step's end out of its start. */
export async function approvedStep(
  evidence: Evidence,
  claim: StepClaim,
): Promise<FoundStep | undefined> {
  const { contents, receipts, editedAgents = [] } = evidence;
  const { record, from, to } = claim;
  if (isRefusedLater(record, await receipts.onTree(record.receipt.tree ?? ''))) return undefined;
  const isExact = isOn(record, await contents.of(to));
  const hasCommand = record.receipt.open().reliesOn.reviewers.some(({ command }) => command);
  const paths = hasCommand ? [...(await contents.changes(from, to)).keys()] : [];
  const accepts = (rules: Rules): boolean =>
    (isExact || rules.config.review.carryOverRebase) &&
    isAccepted(record, rules, [...editedAgents, ...agentsAmong(rules.config, paths)]);
  if (!(await isAllowed(evidence, claim, accepts))) return undefined;
  const skipped = await fit(evidence, claim);
  if (!skipped) return undefined;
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
  const rest =
    merged.tree === end.tree ? [] : [...(await merges.changes(merged.tree, end.tree)).keys()];
  if (!rest.every(exemptions(skipPaths))) return undefined;
  // Git follows a rename, and would take the edit to a file that the reviewer never saw.
  const read = new Set([...(await approvedPaths(evidence, claim)), ...rest]);
  const changed = [...(await contents.changes(from, to)).keys()];
  return changed.every((path) => read.has(path) || isAiCode(path)) ? rest : undefined;
}

/** Those of `commits`, in their order, that hold a fitting claim's change, and touch its paths. */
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
    const [merged, there] = [await mergeInto(evidence, claim, commit), await contents.of(commit)];
    if (merged?.tree === there.tree && merged.aiCode === there.aiCode) yield commit;
  }
}

/** T counts where M's own history has it, or where it can be rebuilt: never for lying in this clone. */
async function isAtHand({ graph, contents, merges }: Evidence, claim: StepClaim): Promise<boolean> {
  const { record, base, from, to } = claim;
  const { tree = '' } = record.receipt;
  if ((await contents.commitsWith(tree)).some((commit) => graph.isAncestor(commit, to)))
    return true;
  const [b, p, m] = [
    await contents.treeOf(base),
    await contents.treeOf(from),
    await contents.treeOf(to),
  ];
  return (await merges.merge(p, b, m)) === tree;
}

async function mergeInto(
  { contents, merges }: Evidence,
  { record: { receipt }, base }: StepClaim,
  commit: string,
): Promise<StepContent | undefined> {
  const [old, ours] = [await contents.of(base), await contents.of(commit)];
  // A receipt of format 1 says nothing of the code in `.ai/`, so it changes none.
  const aiCode = mergeWhole(old.aiCode, ours.aiCode, receipt.aiCode?.git ?? old.aiCode);
  const tree = await merges.merge(old.tree, ours.tree, receipt.tree ?? '');
  return aiCode === undefined || tree === undefined ? undefined : { tree, aiCode };
}

async function approvedPaths({ contents, merges }: Evidence, claim: StepClaim): Promise<string[]> {
  const { record, base, from, to } = claim;
  const { tree = '', changedPaths } = record.receipt;
  const ofStep = [...(await contents.changes(from, to)).keys()].filter((path) => !isAiCode(path));
  if (pathsDigest(ofStep) === changedPaths) return ofStep;
  return [...(await merges.changes(await contents.treeOf(base), tree)).keys()];
}

/**
 * Whether today's rules allow a step, or else the target's of that time. Those must have allowed
 * it both where it starts and just before it landed: a commit inside it may have added a signer.
 */
async function isAllowed(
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

async function onlyBumps(evidence: Evidence, from: string, changes: Changes): Promise<boolean> {
  const { readBlobs, readFile } = evidence;
  if (![...changes.keys()].every(isManifest)) return false;
  const nested = [...changes.keys()].filter((path) => path.includes('/'));
  if (nested.length > 0) {
    const { areInWorkspaces } = await import('./workspaces.ts');
    if (!(await areInWorkspaces(nested, (path) => readFile(from, path)))) return false;
  }
  for (const [path, { before, after }] of changes) {
    const [[oldMode = '', oldId = ''], [newMode, newId = '']] = [
      before.split(' '),
      after.split(' '),
    ];
    if (oldMode !== newMode || !oldMode.startsWith('100')) return false;
    const blobs = await readBlobs([oldId, newId], 100 * MEGABYTE);
    const [oldText = '', newText = ''] = blobs.map((bytes) => bytes.toString('latin1'));
    if (!isVersionBump(path, oldText, newText)) return false;
  }
  return true;
}

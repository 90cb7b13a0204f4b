// The covered steps that end at a commit, likeliest first. It only proposes: cover.ts decides.
import { isOn, isRefused, timeOf } from './approvals.ts';
import { approvedStep, freeStep, holders, type StepClaim } from './cover.ts';
import type { Evidence } from './evidence.ts';
import { MAX_SPAN } from './graph.ts';
import { isGenuine } from './receipts.ts';
import { baseOf, type FoundStep, pathsDigest, type SignedRecord } from './step.ts';

// Every update of a dependency changes the same paths, and each base to try costs a merge.
const BASES_PER_START = 16;
const BASES_PER_COMMIT = 64;

export interface Search {
  /** Commits, beside its parents, from which a step is likely to start. */
  starts: readonly string[];
  /** Where an audit starts. A review of the whole tree covers all that came after. */
  start?: string;
  /** Whether a step from this commit would be of use. */
  wants: (from: string, record?: SignedRecord) => boolean | Promise<boolean>;
}

export async function* stepsInto(
  evidence: Evidence,
  to: string,
  search: Search,
): AsyncGenerator<FoundStep> {
  const { graph, contents, receipts, rules } = evidence;
  const content = await contents.of(to);
  const exact = (await receipts.onTree(content.tree)).filter((record) => isOn(record, content));
  if (isRefused(exact, rules)) return;

  // A step that has a review is never put down to an override.
  const overrides: Omit<StepClaim, 'base'>[] = [];
  const tried = new Set<string>();
  async function* attempt(record: SignedRecord, from: string): AsyncGenerator<FoundStep> {
    const key = `${from} ${record.name} ${timeOf(record)}`;
    if (record.receipt.outcome === 'refused' || tried.has(key)) return;
    tried.add(key);
    if (record.receipt.kind === 'override') overrides.push({ record, from, to });
    else yield* coveredBy(evidence, { record, from, to }, search);
  }

  // The review of a commit asks nothing of the working tree, so it is the better one to have.
  for (const record of exact.toSorted((a, b) => +!a.receipt.commit - +!b.receipt.commit)) {
    const base = record.receipt.outcome !== 'refused' && startOf(evidence, record, search);
    if (base && base !== to && (await graph.reach(base)) && graph.isAncestor(base, to))
      yield* attempt(record, base);
  }
  const [first = to] = graph.parentsOf(to);
  const near = [...new Set([...search.starts, ...graph.parentsOf(to)])];
  let rebuilds = BASES_PER_COMMIT;
  for (const from of new Set([...near, ...spanned(evidence, to)])) {
    if (!graph.commits.has(from) || !(await search.wants(from))) continue;
    // A merge that keeps only its second parent's files undoes what the first has gained meanwhile.
    const mayBeFree = search.starts.includes(from) || graph.isAncestor(first, from);
    const free = mayBeFree && (await freeStep(evidence, { from, to }));
    if (free) yield free;
    if (near.includes(from)) {
      for (const commit of graph.between(from, to)) {
        for (const record of await receipts.onTree(await contents.treeOf(commit)))
          yield* attempt(record, from);
      }
    }
    const bases = new Set<string | undefined>();
    for (const record of rebuilds > 0 ? await onSamePaths(evidence, from, to) : []) {
      if (!isGenuine(record)) continue;
      bases.add(record.receipt.mergeBase);
      if (bases.size > Math.min(BASES_PER_START, rebuilds)) break;
      yield* attempt(record, from);
    }
    rebuilds -= bases.size;
  }
  for (const override of overrides) yield* coveredBy(evidence, override, search);
}

/** The commits behind `to`, newest first, as far as a rebase could have laid them down at once. */
export function spanned({ graph }: Evidence, to: string): string[] {
  const commits: string[] = [];
  for (let parents = graph.parentsOf(to); parents.length === 1 && commits.length < MAX_SPAN; ) {
    const [parent = ''] = parents;
    commits.push(parent);
    parents = graph.parentsOf(parent);
  }
  return commits;
}

async function* coveredBy(
  evidence: Evidence,
  { record, from, to }: Omit<StepClaim, 'base'>,
  search: Search,
): AsyncGenerator<FoundStep> {
  const { graph } = evidence;
  if (!(await search.wants(from, record))) return;
  const base = startOf(evidence, record, search);
  if (!base || !(await graph.reach(base)) || !graph.isAncestor(base, from)) return;
  if (base !== from && (await graph.isCutAfter(base))) return;
  const claim = { record, base, from, to };
  const step = await approvedStep(evidence, claim);
  if (step && !(await isSpent(evidence, claim, search.start))) yield step;
}

function startOf({ graph }: Evidence, { receipt }: SignedRecord, { start }: Search) {
  const { since, mergeBase = '' } = receipt.open();
  // One from before the audit is no review of going back to that tree.
  const isWhole = start && since.kind === 'empty' && graph.isAncestor(start, mergeBase);
  return isWhole && receipt.head === mergeBase ? start : baseOf(receipt.open());
}

/** Whether the target took the change in before this step, or inside it. */
async function isSpent(evidence: Evidence, claim: StepClaim, start?: string): Promise<boolean> {
  const { graph } = evidence;
  const { record, base, from } = claim;
  for await (const _ of holders(evidence, claim, graph.onLine(base, from))) return true;

  // A branch's own earlier commit may hold the change, and a line more that the author then took
  // out. The change has landed only where this approval, or a later one, covers the way there.
  const inside = await runsPast(evidence, claim);
  const wants: Search['wants'] = (_, other) => !other || timeOf(other) >= timeOf(record);
  for await (const holder of holders(evidence, claim, inside)) {
    for await (const step of stepsInto(evidence, holder, { starts: [], start, wants })) {
      if (step.record) return true;
    }
  }
  return false;
}

/**
 * The commits of the line that a step runs past. Where a branch took the target in and was then
 * pushed over it, the line holds that branch. Its last commits only bring it up to date.
 */
async function runsPast(evidence: Evidence, { from, to }: StepClaim): Promise<string[]> {
  const { graph } = evidence;
  const inside = graph.onLine(from, to).filter((commit) => commit !== to);
  for (const commit of inside.toReversed()) {
    if (graph.isAncestor(from, commit)) break;
    const [first = '', second] = graph.parentsOf(commit);
    const addsNothing = second
      ? graph.commits.has(second) && graph.isAncestor(second, from)
      : graph.commits.has(first) && (await freeStep(evidence, { from: first, to: commit }));
    inside.pop();
    if (!addsNothing) break;
  }
  return inside;
}

/** The approvals that a squash or a rebase from `from` to `to` may stem from, nearest base first. */
async function onSamePaths(evidence: Evidence, from: string, to: string): Promise<SignedRecord[]> {
  const { graph, contents, receipts, rules, rulesAt } = evidence;
  if (!rules.config.review.carryOverRebase && !rulesAt) return [];
  const depthOf = ({ receipt }: SignedRecord): number => graph.depthOf(receipt.mergeBase ?? '');
  const records = await receipts.onPaths(pathsDigest((await contents.changes(from, to)).keys()));
  return records
    .filter(
      (record) => record.receipt.outcome !== 'refused' && depthOf(record) >= graph.depthOf(from),
    )
    .sort((a, b) => depthOf(a) - depthOf(b) || 0);
}

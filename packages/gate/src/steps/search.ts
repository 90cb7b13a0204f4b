// The covered steps that end at a commit, likeliest first.
import { isRefused, timeOf } from './approvals.ts';
import { approvedStep, holders, type StepClaim } from './cover.ts';
import { type Evidence, receiptsOn } from './evidence.ts';
import { freeStep } from './free-step.ts';
import { MAX_SPAN } from './graph.ts';
import { isGenuine } from './receipts.ts';
import { baseOf, type FoundStep, pathsDigest, type SignedRecord } from './step.ts';

// How many bases are tried in rebuilding an approved tree. Each costs a merge, and there can be
// hundreds: every update of a dependency changes the same paths.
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
  const exact = await receiptsOn(evidence, to);
  if (isRefused(exact, rules)) return;

  // Overrides are tried last, so that a step which also has a review is listed as reviewed.
  const overrides: Omit<StepClaim, 'base'>[] = [];
  const tried = new Set<string>();
  async function* attempt(record: SignedRecord, from: string): AsyncGenerator<FoundStep> {
    const key = `${from} ${record.name} ${timeOf(record)}`;
    if (record.receipt.outcome === 'refused' || tried.has(key)) return;
    tried.add(key);
    if (record.receipt.kind === 'override') overrides.push({ record, from, to });
    else yield* coveredBy(evidence, { record, from, to }, search);
  }

  // Reviews of a commit come first: on those, a push passes whatever the working tree holds.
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
    // `git merge -s ours` changes nothing from one parent, yet drops all that the other has gained.
    // So a step that needs no approval must start at a commit that contains the first parent.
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

/**
 * The commit B of an approval. A review of the whole tree, made on a commit of the target since the
 * audit began, has read all that came after the start.
 */
function startOf({ graph }: Evidence, { receipt }: SignedRecord, { start }: Search) {
  const { since, mergeBase = '' } = receipt.open();
  const isWhole = start && since.kind === 'empty' && graph.isAncestor(start, mergeBase);
  return isWhole && receipt.head === mergeBase ? start : baseOf(receipt.open());
}

/** Whether the target took the change in before this step, or inside it. */
async function isSpent(evidence: Evidence, claim: StepClaim, start?: string): Promise<boolean> {
  const { graph } = evidence;
  const { record, base, from } = claim;
  for await (const _ of holders(evidence, claim, graph.onLine(base, from))) return true;

  // A commit inside the step may only be the branch's own draft: the change, and a debug line that
  // the next commit takes out. It is a landing only if this approval, or a later one, covers it.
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
 * The commits of the line that a step runs past. After `git pull` and a push, the line runs through
 * the branch itself. Its approved commit is left out then, with the merges that only updated it.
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
  const records = await receipts.onPaths(pathsDigest(await contents.changedPaths(from, to)));
  return records
    .filter(
      (record) => record.receipt.outcome !== 'refused' && depthOf(record) >= graph.depthOf(from),
    )
    .sort((a, b) => depthOf(a) - depthOf(b) || 0);
}

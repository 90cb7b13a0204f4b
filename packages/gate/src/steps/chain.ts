// Chains of covered steps, end to end. Each is searched from its last commit back.
import { type Evidence, isRefusedAt, standingOn } from './evidence.ts';
import { freeStep } from './free-step.ts';
import { once } from './once.ts';
import { spanned, stepsInto } from './search.ts';
import type { FoundStep } from './step.ts';

/** A chain, from its last step back. */
interface Link {
  step?: FoundStep;
  before?: Link;
  /** The commits on the way that nothing covers. */
  debts: number;
}

/** A chain with no debt from `origin` to `tip`, oldest step first. */
export async function chainFrom(
  evidence: Evidence,
  origin: string,
  tip: string,
): Promise<FoundStep[] | undefined> {
  const { graph } = evidence;
  const follows = (commit: string): boolean => graph.isAncestor(origin, commit);
  const reach = once(async (to): Promise<FoundStep[] | undefined> => {
    if (to === origin) return [];
    for await (const step of stepsInto(evidence, to, { starts: [origin], wants: follows })) {
      const before = await reach(step.from);
      if (before) return [...before, step];
    }
    return undefined;
  });
  return reach(tip);
}

/** One covered step from `from` to `to`, which need not descend from it. */
export async function oneStep(
  evidence: Evidence,
  from: string,
  to: string,
): Promise<FoundStep[] | undefined> {
  const wants = (start: string): boolean => start === from;
  for await (const step of stepsInto(evidence, to, { starts: [from], wants })) return [step];
  return undefined;
}

/** The last approved step before `tip`, with the steps after it that need no approval. */
export function lastStep(evidence: Evidence, tip: string): Promise<FoundStep[] | undefined> {
  const reach = once(async (to): Promise<FoundStep[] | undefined> => {
    const approved = await approvalOf(evidence, to);
    if (approved) return approved;
    await evidence.graph.reachSpan(to);
    for await (const step of stepsInto(evidence, to, { starts: [], wants: () => true })) {
      const before = step.record ? [] : await reach(step.from);
      if (before) return [...before, step];
    }
    return undefined;
  });
  return reach(tip);
}

/** A chain to `tip` from approved content, or from the target by way of at least one approval. */
export async function chainFromApproved(
  evidence: Evidence,
  mergeBase: string | undefined,
  tip: string,
): Promise<FoundStep[] | undefined> {
  const { graph } = evidence;
  const isMerged = (commit: string): boolean =>
    mergeBase !== undefined && graph.isAncestor(commit, mergeBase);
  const search = (needsApproval: boolean) =>
    once(async (to): Promise<FoundStep[] | undefined> => {
      if (!needsApproval && isMerged(to)) return [];
      const approved = await approvalOf(evidence, to);
      if (approved) return approved;
      if (!mergeBase || isMerged(to)) await graph.reachSpan(to);
      // A step may start at any commit of the branch: an edit and its revert are no change together.
      const own = spanned(evidence, to).filter((id) => graph.commits.has(id) && !isMerged(id));
      const starts =
        mergeBase && !isMerged(to) && graph.isAncestor(mergeBase, to) ? [mergeBase, ...own] : own;
      for await (const step of stepsInto(evidence, to, { starts, wants: () => true })) {
        const before = await (needsApproval && !step.record ? withApproval : any)(step.from);
        if (before) return [...before, step];
      }
      return undefined;
    });
  const [withApproval, any] = [search(true), search(false)];
  return withApproval(tip);
}

/** The way from `origin` to `tip` with the fewest debts, oldest step first. */
export async function auditChain(
  evidence: Evidence,
  { origin, start }: { origin: string; start?: string },
  tip: string,
): Promise<FoundStep[]> {
  const { graph } = evidence;
  const follows = (commit: string): boolean => graph.isAncestor(origin, commit);
  const reach = once(async (to): Promise<Link> => {
    if (to === origin) return { debts: 0 };
    let best: Link | undefined;
    const wants = async (from: string): Promise<boolean> =>
      follows(from) && (!best || (await reach(from)).debts < best.debts);
    for await (const step of stepsInto(evidence, to, { starts: [], start, wants })) {
      const before = await reach(step.from);
      if (!best || before.debts < best.debts) best = { step, before, debts: before.debts };
      if (best.debts === 0) return best;
    }
    const from = graph.parentsOf(to).find(follows) ?? origin;
    const before = await reach(from);
    const debt = before.step?.cover === 'debt' ? before : undefined;
    if (debt?.step && debt.before && !(await isRefusedAt(evidence, to))) {
      // Taking an unreviewed commit back leaves nothing to review.
      const undone = await freeStep(evidence, { from: debt.step.from, to });
      if (undone) return { step: undone, before: debt.before, debts: debt.before.debts };
    }
    // Uncovered commits in a row are one debt, since one round reviews them all.
    const step = { from: debt?.step?.from ?? from, to, cover: 'debt' } as const;
    return best ?? { step, before: debt?.before ?? before, debts: before.debts + 1 };
  });

  const steps: FoundStep[] = [];
  for (let link: Link | undefined = await reach(tip); link?.step; link = link.before)
    steps.push(link.step);
  return steps.reverse();
}

/** Where a commit's own content is approved: a chain of one step, from that commit to itself. */
async function approvalOf(evidence: Evidence, commit: string): Promise<FoundStep[] | undefined> {
  const standing = await standingOn(evidence, commit);
  const record = standing.find(({ receipt }) => receipt.kind !== 'override') ?? standing[0];
  const cover = record?.receipt.kind === 'override' ? 'overridden' : 'reviewed';
  return record && [{ from: commit, to: commit, cover, record }];
}

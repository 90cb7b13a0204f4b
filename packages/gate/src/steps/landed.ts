import type { Grounds } from '../decision/grounds.ts';
import type { ReviewRecord } from '../records/record.ts';
import { fit } from './cover.ts';
import { withEvidence } from './evidence.ts';
import { Graph } from './graph.ts';
import { openReceipts } from './receipts.ts';
import { spanned } from './search.ts';
import { baseOf, isOnCode, pathsDigest } from './step.ts';

// How many commits a rebased override may span. It is few, because every round searches for every
// owed override, also for one whose branch was given up and will never be found.
const SPAN = 10;

/** Whether a squash or a rebase has put a receipt's change on the first-parent line of `tip`. */
export async function hasLandedRebased(
  { repository, rules, store }: Grounds,
  record: ReviewRecord,
  tip: string,
): Promise<boolean> {
  if (!isOnCode(record)) return false;
  const base = baseOf(record.receipt.open());
  const graph = new Graph(repository, [tip], tip);
  if (!base || !record.receipt.changedPaths || !(await graph.reach(base))) return false;
  const given = { repository, graph, rules, receipts: openReceipts(store, tip, () => false) };
  return withEvidence(given, async (evidence) => {
    const { contents } = evidence;
    for (const to of graph.onLine(base, tip)) {
      for (const from of new Set([
        ...graph.parentsOf(to),
        ...spanned(evidence, to).slice(0, SPAN),
      ])) {
        if (!graph.commits.has(from) || !graph.isAncestor(base, from)) continue;
        const paths = pathsDigest(await contents.changedPaths(from, to));
        if (paths !== record.receipt.changedPaths) continue;
        if (await fit(evidence, { record, base, from, to })) return true;
      }
    }
    return false;
  });
}

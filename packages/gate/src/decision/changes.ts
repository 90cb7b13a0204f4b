import { type Change, diffSnapshots, type Entry, type Repository } from '@ship-gate/core';
import type { SealedReceipt } from '../records/envelope.ts';
import type { ReviewRecord } from '../records/record.ts';
import { commitViews, loadViews, type Views } from '../records/snapshots.ts';

/** A path that differs from the last approved content. */
export interface GateChange extends Change {
  /** For a commit: on which side the difference arose. */
  note?: 'reviewed but not committed' | 'committed but not reviewed';
}

/** The approval that blocked content is best compared with. It feeds messages, never a verdict. */
export interface LastApproval {
  name: string;
  receipt: SealedReceipt;
  views: Views | undefined;
}

/** The approval of what is on disk, else the latest on `branch` or of HEAD, else the latest of all. */
export async function findLastApproval(
  repository: Repository,
  records: readonly ReviewRecord[],
  { branch, treeOnDisk, treeOfHead }: { branch?: string; treeOnDisk?: string; treeOfHead?: string },
): Promise<LastApproval | undefined> {
  const approvals = records.flatMap(({ name, receipt }) =>
    receipt && receipt.outcome !== 'refused' ? { name, receipt } : [],
  );
  const last = [
    approvals.filter(({ receipt }) => treeOnDisk !== undefined && receipt.tree === treeOnDisk),
    approvals.filter(
      ({ receipt }) => receipt.branch === branch || (treeOfHead && receipt.tree === treeOfHead),
    ),
    approvals,
  ]
    .find(({ length }) => length > 0)
    ?.reduce((a, b) => (b.receipt.completedAt > a.receipt.completedAt ? b : a));
  return last && { ...last, views: await loadViews(repository, last.receipt) };
}

/** How a commit differs from what was approved, and whether it has too much or too little. */
export async function commitChanges(
  repository: Repository,
  { receipt, views }: LastApproval,
  entries: readonly Entry[],
): Promise<GateChange[]> {
  if (!views) return [];
  const { head, commit } = receipt.open();
  const before = head && (await repository.resolveCommit(head));
  const atReview = { entries: before ? (await commitViews(repository, before)).git : [] };
  const committedSince = new Set(diffSnapshots(atReview, { entries }).map(({ path }) => path));
  return diffSnapshots({ entries: views.git }, { entries }).map((change) => ({
    ...change,
    note:
      commit || committedSince.has(change.path)
        ? 'committed but not reviewed'
        : 'reviewed but not committed',
  }));
}

/** Such as `review login-r2 (codex, approved)`. */
export function describeApproval({ name, receipt }: LastApproval): string {
  const { kind, reviewer } = receipt.open();
  return kind === 'override'
    ? `override ${name}`
    : `review ${name} (${reviewer?.name ?? kind}, approved)`;
}

export function countFiles({ length }: readonly Change[]): string {
  return length === 0 ? 'some files' : `${length} file${length === 1 ? '' : 's'}`;
}

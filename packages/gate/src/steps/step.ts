// What a step is, and what a receipt says about one. Nothing here reads the repository.
import { hash } from 'node:crypto';
import { pathBytes } from '@ship-gate/core';
import type { SealedReceipt } from '../records/envelope.ts';
import type { Receipt } from '../records/receipt.ts';
import type { ReviewRecord } from '../records/record.ts';

/** How a step is covered, or `debt` where nothing covers it. */
export type Cover =
  'reviewed' | 'rebased' | 'overridden' | 'unchanged' | 'skipped' | 'version-bump' | 'debt';

/** A commit, and a later one. */
export interface Ends {
  from: string;
  to: string;
}

export interface HistoryStep extends Ends {
  cover: Cover;
}

/** A record with a receipt on code. One on a plan has no tree. */
export interface SignedRecord extends ReviewRecord {
  receipt: SealedReceipt & { tree: string };
}

/** A step, with what covers it. */
export interface FoundStep extends HistoryStep {
  /** The approval or the override. */
  record?: SignedRecord;
  /** The paths in it that no reviewer read. */
  skipped?: string[];
}

/** What a commit ships: its tree less `.ai/`, and the digest of its code in there. */
export interface StepContent {
  tree: string;
  aiCode: string;
}

/**
 * The commit B that a receipt's change starts from. A review of the whole tree, or one by hand,
 * stands for the change from the merge base that it had.
 */
export function baseOf({ since, mergeBase }: Pick<Receipt, 'since' | 'mergeBase'>) {
  return since.kind === 'commit' ? since.commit : mergeBase;
}

/** One name for the paths of a change, which a squash or a rebase keeps. */
export function pathsDigest(paths: Iterable<string>): string {
  const inTree = [...paths].filter((path) => !path.startsWith('.ai/'));
  return hash('sha256', pathBytes(inTree.sort().join('\0')));
}

/** Whether a record has a receipt that can bear on a step. */
export function isOnCode(record: ReviewRecord): record is SignedRecord {
  return record.receipt?.tree !== undefined && record.receipt.plan === undefined;
}

// The receipts on code that may bear on a step. Of thousands, the store reads only those asked for.
import type { ReviewRecord } from '../records/record.ts';
import type { RecordStore } from '../records/store.ts';
import { timeOf } from './approvals.ts';
import type { SignedRecord } from './step.ts';

/** A pull request asks about a few changes. An audit asks about hundreds, and then one listing costs less. */
const FEW = 8;

/** Each list has the newest first. */
export interface Receipts {
  /** Reads at once what `onTree` is going to be asked. */
  expect(trees: readonly string[]): Promise<void>;
  onTree(tree: string): Promise<SignedRecord[]>;
  /** The same, with any that only claim a signer's key. A signature costs more than all the rest. */
  unverified(tree: string): Promise<SignedRecord[]>;
  /** Those whose change has the paths that `pathsDigest` names. Ask `isGenuine` before you open one. */
  onPaths(digest: string): Promise<SignedRecord[]>;
}

/** @param isSigner Anyone can write to the shared ref, and there only these keys count. */
export function openReceipts(
  store: RecordStore,
  commit: string,
  isSigner: (key: string) => boolean | Promise<boolean>,
): Receipts {
  const byTree = new Map<string | undefined, SignedRecord[]>();
  let listed: Map<string | undefined, SignedRecord[]> | undefined;
  let byPaths: Map<string | undefined, SignedRecord[]> | undefined;
  let pathQuestions = 0;

  async function group(records: ReviewRecord[], field: 'tree' | 'changedPaths') {
    const groups = new Map<string | undefined, SignedRecord[]>();
    const keys = new Set(records.map(({ isShared, receipt }) => isShared && receipt?.keyid));
    for (const key of keys) if (key && !(await isSigner(key))) keys.delete(key);
    for (const record of records.filter(isOnCode).sort((a, b) => timeOf(b) - timeOf(a))) {
      if (record.isShared && !keys.has(record.receipt.keyid)) continue;
      const value = record.receipt[field];
      if (!groups.get(value)?.push(record)) groups.set(value, [record]);
    }
    return groups;
  }

  async function expect(wanted: readonly string[]): Promise<void> {
    const trees = wanted.filter((tree) => !byTree.has(tree));
    if (trees.length === 0) return;
    const groups = await group(await store.find({ trees }, commit), 'tree');
    for (const tree of trees) byTree.set(tree, groups.get(tree) ?? []);
  }

  // A listing lacks the receipts of a newer format, so it is asked only for what it has.
  async function unverified(tree: string): Promise<SignedRecord[]> {
    if (!listed?.has(tree)) await expect([tree]);
    return byTree.get(tree) ?? listed?.get(tree) ?? [];
  }

  return {
    expect,
    unverified,
    onTree: async (tree) => (await unverified(tree)).filter(isGenuine),
    async onPaths(digest) {
      if (++pathQuestions <= FEW) {
        const records = await store.find({ changedPaths: [digest] }, commit);
        return (await group(records, 'changedPaths')).get(digest) ?? [];
      }
      if (!byPaths) {
        const records = await store.list(commit);
        [listed, byPaths] = [await group(records, 'tree'), await group(records, 'changedPaths')];
      }
      return byPaths.get(digest) ?? [];
    },
  };
}

export function isGenuine({ isShared, receipt }: SignedRecord): boolean {
  return !isShared || receipt.signer() !== undefined;
}

function isOnCode(record: ReviewRecord): record is SignedRecord {
  return record.receipt?.tree !== undefined && record.receipt.plan === undefined;
}

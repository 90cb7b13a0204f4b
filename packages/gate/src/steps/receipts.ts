// The receipts on code that may bear on a step. Of thousands, the store reads only those asked for.
import type { ReviewRecord } from '../records/record.ts';
import type { RecordStore } from '../records/store.ts';
import { timeOf } from './approvals.ts';
import { isOnCode, type SignedRecord } from './step.ts';

/** After this many questions by paths, as in an audit, it costs less to read all receipts once. */
const FEW = 8;

/** Each list has the newest first. */
export interface Receipts {
  /** Reads at once what `onTree` is going to be asked. */
  preload(trees: readonly string[]): Promise<void>;
  onTree(tree: string): Promise<SignedRecord[]>;
  /** The same, with any that only claim a signer's key. It saves the time to verify signatures. */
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

  async function preload(wanted: readonly string[]): Promise<void> {
    const trees = wanted.filter((tree) => !byTree.has(tree));
    if (trees.length === 0) return;
    const groups = await group(await store.find({ trees }, commit), 'tree');
    for (const tree of trees) byTree.set(tree, groups.get(tree) ?? []);
  }

  async function unverified(tree: string): Promise<SignedRecord[]> {
    await preload([tree]);
    return byTree.get(tree) ?? [];
  }

  return {
    preload,
    unverified,
    onTree: async (tree) => (await unverified(tree)).filter(isGenuine),
    async onPaths(digest) {
      if (++pathQuestions <= FEW) {
        const records = await store.find({ changedPaths: [digest] }, commit);
        return (await group(records, 'changedPaths')).get(digest) ?? [];
      }
      if (!byPaths) {
        const records = await store.list(commit);
        byPaths = await group(records, 'changedPaths');
        // The list lacks any refusal that we cannot read, so the trees are still asked for, at once.
        await preload(records.flatMap(({ receipt }) => receipt?.tree ?? []));
      }
      return byPaths.get(digest) ?? [];
    },
  };
}

export function isGenuine({ isShared, receipt }: SignedRecord): boolean {
  return !isShared || receipt.signer() !== undefined;
}

import {
  aiCodeDigest,
  captureTree,
  type Entry,
  type Repository,
  readAiCode,
  type Snapshot,
  snapshotWorkingTree,
} from '@ship-gate/core';
import { withAiCode } from '../records/snapshots.ts';
import { decide } from './decision.ts';
import type { HasBlob } from './edited-agents.ts';
import { gatherCase } from './evidence.ts';
import type { Grounds } from './grounds.ts';
import type { CommitJudgement } from './match-commit.ts';

export interface DiskJudgement extends CommitJudgement {
  snapshot: Snapshot;
  aiCode: readonly Entry[];
}

/** Whether the bytes on disk are approved. `ruled` gives the rules, and may take its time. */
export async function matchWorkingTree(
  grounds: Grounds,
  ruled: Grounds | Promise<Grounds> = grounds,
): Promise<DiskJudgement> {
  const { repository, store } = grounds;
  const [snapshot, aiCode, branch, judgedBy] = await Promise.all([
    snapshotWorkingTree(repository),
    readAiCode(repository),
    repository.currentBranch(),
    ruled,
    store.preload(),
  ]);
  const { fingerprint, rawTree } = snapshot;
  const identity = { fingerprint, tree: rawTree, aiCode: aiCodeDigest(aiCode), branch };
  const facts = await gatherCase(judgedBy, identity, {
    hasBlob: hasOnDisk(repository, snapshot, aiCode),
  });
  return { ...decide(facts), identity, facts, snapshot, aiCode };
}

// In a CRLF checkout a file's bytes differ from its blob, so git is asked what it would store.
function hasOnDisk(repository: Repository, snapshot: Snapshot, aiCode: readonly Entry[]): HasBlob {
  let inGit: ReturnType<typeof captureTree> | undefined;
  return async (path, id) => {
    const has = (entries: readonly Entry[]): boolean =>
      entries.find((entry) => entry.path === path)?.id === id;
    if (has(withAiCode(snapshot.entries, aiCode))) return true;
    if (!repository.hasGit) return false;
    inGit ??= captureTree(repository, { aiCode: aiCode.map((entry) => entry.path) });
    return has((await inGit).entries);
  };
}

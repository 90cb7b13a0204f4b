import {
  aiCodeDigest,
  captureTree,
  diffSnapshots,
  type Entry,
  identifyCommit,
  type Repository,
  readAiCode,
  type Snapshot,
  snapshotWorkingTree,
} from '@ship-gate/core';
import { withAiCode } from '../records/snapshots.ts';
import { countFiles, describeApproval, findLastApproval } from './changes.ts';
import { decide } from './decision.ts';
import type { HasBlob } from './edited-agents.ts';
import { gatherCase } from './evidence.ts';
import { type Decision, toDecision } from './gate-decision.ts';
import type { Grounds } from './grounds.ts';

/** The decision on the bytes on disk. */
export async function judgeWorkingTree(grounds: Grounds): Promise<Decision> {
  const { repository, store } = grounds;
  const [snapshot, aiCode, branch] = await Promise.all([
    snapshotWorkingTree(repository),
    readAiCode(repository),
    repository.currentBranch(),
    // The folders are listed while the files are read.
    store.find({}),
  ]);
  const { fingerprint, rawTree } = snapshot;
  const identity = { fingerprint, tree: rawTree, aiCode: aiCodeDigest(aiCode), branch };
  const facts = await gatherCase(grounds, identity, {
    hasBlob: hasOnDisk(repository, snapshot, aiCode),
  });
  const decision = toDecision(fingerprint, decide(facts));
  const [reason] = decision.reasons;
  const records = reason?.code === 'not-reviewed' ? await store.recent() : [];
  if (!reason || records.length === 0) return decision;
  const head = await repository.resolveCommit('HEAD');
  const treeOfHead = head && (await identifyCommit(repository, head)).tree;
  const last = await findLastApproval(repository, records, { branch, treeOfHead });
  if (!last) return decision;
  const now = { entries: withAiCode(snapshot.entries, aiCode) };
  const changes = last.views ? diffSnapshots({ entries: last.views.disk }, now) : [];
  const message = `${countFiles(changes)} changed since ${describeApproval(last)}`;
  const reasons = decision.reasons.with(0, { ...reason, code: 'content-changed', message });
  return { ...decision, reasons, changes };
}

// In a CRLF checkout no file has the policy's bytes. Git's view of it shows that it is the same.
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

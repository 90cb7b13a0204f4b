import {
  captureTree,
  diffSnapshots,
  type Entry,
  type Repository,
  type Snapshot,
  snapshotWorkingTree,
  treeOfCommit,
} from '@ship-gate/core';
import type { ReviewRecord } from '../records/records.ts';
import { countFiles, describeApproval, findLastApproval } from './changes.ts';
import { decide } from './decision.ts';
import { findEditedAgents, type Holds } from './edited-agents.ts';
import { gatherEvidence } from './evidence.ts';
import { type Decision, toDecision } from './gate-decision.ts';
import type { Case } from './review.ts';
import type { Rules } from './rules.ts';
import type { Setting } from './setting.ts';

/** The decision on the bytes on disk. */
export async function judgeWorkingTree({
  repository,
  rules,
  loadRecords,
}: Setting): Promise<Decision> {
  const [snapshot, branch, records] = await Promise.all([
    snapshotWorkingTree(repository),
    repository.currentBranch(),
    loadRecords({ workingTree: true }),
  ]);
  const facts = await workingTreeCase(repository, rules, { snapshot, branch, records });
  const decision = toDecision(snapshot.fingerprint, decide(facts));
  const [reason] = decision.reasons;
  if (reason?.code !== 'not-reviewed' || records.length === 0) return decision;
  const head = await repository.resolveCommit('HEAD');
  const treeOfHead = head && (await treeOfCommit(repository, head));
  const last = findLastApproval(repository, records, { branch, treeOfHead });
  if (!last || last.receipt.fingerprint === snapshot.fingerprint) return decision;
  const changes = last.views ? diffSnapshots({ entries: last.views.disk }, snapshot) : [];
  const message = `${countFiles(changes)} changed since ${describeApproval(last)}`;
  const reasons = decision.reasons.with(0, { ...reason, code: 'content-changed', message });
  return { ...decision, reasons, changes };
}

/** All that the decision needs to know about a working tree. */
export async function workingTreeCase(
  repository: Repository,
  rules: Rules,
  known: { snapshot: Snapshot; branch: string | undefined; records: readonly ReviewRecord[] },
): Promise<Case> {
  const { snapshot, branch, records } = known;
  const subject = { fingerprint: snapshot.fingerprint, branch };
  const reviews = await gatherEvidence(
    { repository, rules },
    { workingTree: true },
    records,
    subject,
  );
  const editedAgents = await findEditedAgents(repository, rules, holdsOnDisk(repository, snapshot));
  return { subject, reviews, rules, editedAgents };
}

// In a CRLF checkout no file has the policy's bytes. Git's view of it shows that it is the same.
function holdsOnDisk(repository: Repository, snapshot: Snapshot): Holds {
  let inGit: ReturnType<typeof captureTree> | undefined;
  return async (path, id) => {
    const holds = ({ entries }: { entries: readonly Entry[] }): boolean =>
      entries.find((entry) => entry.path === path)?.id === id;
    if (holds(snapshot)) return true;
    if (!repository.hasGit) return false;
    inGit ??= captureTree(repository);
    return holds(await inGit);
  };
}

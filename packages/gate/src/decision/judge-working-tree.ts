import {
  diffSnapshots,
  type Repository,
  type Snapshot,
  snapshotWorkingTree,
} from '@ship-gate/core';
import { loadRecords, type ReviewRecord } from '../records/records.ts';
import { countFiles, describeApproval, findLastApproval } from './changes.ts';
import { type Case, decide } from './decision.ts';
import { gatherEvidence } from './evidence.ts';
import { type Decision, toDecision } from './gate-decision.ts';
import { findEditedAgents } from './policy.ts';
import type { Rules } from './rules.ts';

/** The decision on the bytes on disk. */
export async function judgeWorkingTree(repository: Repository, rules: Rules): Promise<Decision> {
  const [snapshot, branch, records] = await Promise.all([
    snapshotWorkingTree(repository),
    repository.currentBranch(),
    loadRecords(repository),
  ]);
  const facts = await workingTreeCase(repository, rules, { snapshot, branch, records });
  const decision = toDecision(snapshot.fingerprint, decide(facts));
  const [reason] = decision.reasons;
  const last = reason?.code === 'not-reviewed' && findLastApproval(repository, records, branch);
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
  const reviews = await gatherEvidence(repository, { workingTree: true }, records, subject);
  const idOnDisk = async (path: string): Promise<string | undefined> =>
    snapshot.entries.find((entry) => entry.path === path)?.id;
  return {
    subject,
    reviews,
    rules,
    editedAgents: await findEditedAgents(repository, rules, idOnDisk),
  };
}

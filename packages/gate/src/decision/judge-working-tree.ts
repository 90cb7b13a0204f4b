import { diffSnapshots, identifyCommit } from '@ship-gate/core';
import { withAiCode } from '../records/snapshots.ts';
import { countFiles, describeApproval, findLastApproval } from './changes.ts';
import { leavesItToHistory } from './decision.ts';
import { type Decision, toDecision } from './gate-decision.ts';
import type { Grounds } from './grounds.ts';
import { type DiskJudgement, matchWorkingTree } from './match-working-tree.ts';
import { underAudit } from './target-rules.ts';

/** The decision on the bytes on disk. */
export async function judgeWorkingTree(grounds: Grounds): Promise<Decision> {
  const ruled = underAudit(grounds, { commit: 'HEAD', purpose: 'release' });
  const matched = await matchWorkingTree(grounds, ruled);
  const judgement = leavesItToHistory(matched, matched.facts.rules)
    ? await (await import('../steps/judge-steps.ts')).judgeStepsOnDisk(grounds, matched)
    : matched;
  return explainWorkingTree(grounds, { ...matched, ...judgement });
}

/** A judgement on the working tree, with the files that changed since the last approval. */
export async function explainWorkingTree(
  { repository, store }: Grounds,
  judgement: DiskJudgement,
): Promise<Decision> {
  const { snapshot, aiCode, identity } = judgement;
  const decision = toDecision(snapshot.fingerprint, judgement);
  const [reason] = decision.reasons;
  const records = reason?.code === 'not-reviewed' ? await store.recent() : [];
  if (!reason || records.length === 0) return decision;
  const head = await repository.resolveCommit('HEAD');
  const treeOfHead = head && (await identifyCommit(repository, head)).tree;
  const last = await findLastApproval(repository, records, { branch: identity.branch, treeOfHead });
  if (!last) return decision;
  const now = { entries: withAiCode(snapshot.entries, aiCode) };
  const changes = last.views ? diffSnapshots({ entries: last.views.disk }, now) : [];
  const message = `${countFiles(changes)} changed since ${describeApproval(last)}`;
  const reasons = decision.reasons.with(0, { ...reason, code: 'content-changed', message });
  return { ...decision, reasons, changes };
}

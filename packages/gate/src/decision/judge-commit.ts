import { type Repository, snapshotCommit, treeOfCommit } from '@ship-gate/core';
import { quote as shellWord } from 'shlex';
import { findInCommit } from '../files/commit.ts';
import { type ReviewRecord, recordLoader } from '../records/records.ts';
import type { Source } from '../records/source.ts';
import { decide } from './decision.ts';
import { findEditedAgents } from './edited-agents.ts';
import { bearingOn, gatherEvidence } from './evidence.ts';
import { explainCommit } from './explain-commit.ts';
import { type Decision, toDecision } from './gate-decision.ts';
import { matches, type Subject } from './review.ts';
import type { Setting } from './setting.ts';
import { worktreeOf } from './worktrees.ts';

export interface CommitSubject {
  commit: string;
  branch: string | undefined;
}

/** The decision on a commit. A refusal also says how the commit differs from what was approved. */
export async function judgeCommit(
  setting: Setting,
  { commit, branch }: CommitSubject,
): Promise<Decision> {
  const { repository, rules, loadRecords } = setting;
  const source = { commit, workingTree: rules.config.records === 'local' };
  const [tree, records, editedAgents] = await Promise.all([
    treeOfCommit(repository, commit),
    loadRecords(source),
    findEditedAgents(
      repository,
      rules,
      async (path, id) => (await findInCommit(repository, commit, path))?.id === id,
    ),
  ]);
  async function judge(subject: Subject, from: Source, known: ReviewRecord[]): Promise<Decision> {
    const reviews = await gatherEvidence(setting, from, known, subject);
    const judgement = decide({ subject, reviews, rules, editedAgents });
    const fingerprint = subject.fingerprint ?? judgement.approval?.receipt?.fingerprint ?? '';
    return toDecision(fingerprint, judgement);
  }

  // The commit's own fingerprint costs a listing of every file, so the tree is tried first.
  const byTree = await judge({ tree, branch }, source, records);
  const approved = { tree, fingerprint: byTree.fingerprint };
  if (byTree.open && !records.some((record) => needsFingerprint(record, approved))) return byTree;
  const snapshot = await snapshotCommit(repository, commit);
  const subject = { tree, branch, fingerprint: snapshot.fingerprint };
  const decision = await judge(subject, source, records);
  if (decision.open) return decision;
  const isUnknownHere = decision.reasons[0]?.code === 'not-reviewed' && !rules.policy;
  const other = isUnknownHere && branch && (await worktreeOf(repository, branch));
  if (other) return judgeIn(other, setting, { commit, branch });

  // Would it pass with the records as they are on disk? Old rounds cannot have changed that.
  const bearing = new Set(bearingOn(subject, records));
  const old = records.filter((record) => record.receipt && !bearing.has(record));
  const isCheckedOut = commit === (await repository.resolveCommit('HEAD'));
  const onDisk = { workingTree: true, commit: isCheckedOut ? undefined : commit };
  const recent = await loadRecords(onDisk, new Set(old.map(({ name }) => name)));
  const passesOnDisk = (await judge(subject, onDisk, recent)).open;
  const blocked = { commit, branch, tree, snapshot, isCheckedOut, passesOnDisk };
  return explainCommit(setting, { ...blocked, records: [...old, ...recent] }, decision);
}

async function judgeIn(
  repository: Repository,
  { rules }: Setting,
  subject: CommitSubject,
): Promise<Decision> {
  const setting = { repository, rules, loadRecords: recordLoader(repository) };
  const decision = await judgeCommit(setting, subject);
  const reasons = decision.reasons.map(({ fix, ...reason }) => ({
    ...reason,
    fix: { ...fix, command: `(cd ${shellWord(repository.root)} && ${fix.command})` },
  }));
  return { ...decision, reasons };
}

/** Whether a record that has no signed tree could be about the commit that a receipt approves. */
function needsFingerprint(record: ReviewRecord, approved: Subject): boolean {
  if (record.receipt?.tree) return false;
  return (record.request?.tree ?? approved.tree) === approved.tree || matches(record, approved);
}

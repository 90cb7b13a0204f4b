import {
  captureTree,
  type Repository,
  type Snapshot,
  snapshotCommit,
  treeOfCommit,
} from '@ship-gate/core';
import { quote as shellWord } from 'shlex';
import { loadRecords, type ReviewRecord } from '../records/records.ts';
import { RECORDS_FOLDER, type Source } from '../records/source.ts';
import { commitChanges, countFiles, describeApproval, findLastApproval } from './changes.ts';
import { decide } from './decision.ts';
import { gatherEvidence } from './evidence.ts';
import { type Decision, toDecision } from './gate-decision.ts';
import { findEditedAgents, idInCommit } from './policy.ts';
import type { Reason } from './reason.ts';
import type { Rules } from './rules.ts';

export interface CommitSubject {
  commit: string;
  branch: string | undefined;
}

interface Judged {
  decision: Decision;
  tree: string;
  records: ReviewRecord[];
  /** Always there when the gate is shut. */
  snapshot: Snapshot | undefined;
}

/** The decision on a commit. A refusal also says how the commit differs from what was approved. */
export async function judgeCommit(
  repository: Repository,
  rules: Rules,
  subject: CommitSubject,
): Promise<Decision> {
  const isLocal = rules.config.records === 'local';
  const judged = await judge(repository, rules, subject, isLocal);
  if (judged.decision.open) return judged.decision;

  const withLocal = isLocal ? judged : await judge(repository, rules, subject, true);
  const isCheckedOut = subject.commit === (await repository.resolveCommit('HEAD'));
  const decision = withLocal.decision.open
    ? { ...judged.decision, reasons: [UNCOMMITTED] }
    : await explain(repository, subject, { ...judged, records: withLocal.records }, isCheckedOut);
  // Under a policy this is CI, and the fix is for the author's own checkout.
  if (isCheckedOut || rules.policy) return decision;
  const first = await switchCommand(repository, subject);
  const reasons = decision.reasons.map(({ fix, ...reason }) => ({
    ...reason,
    fix: { ...fix, command: `${first} && ${fix.command}` },
  }));
  return { ...decision, reasons };
}

const UNCOMMITTED: Reason = {
  code: 'records-uncommitted',
  message: `this content is approved, but the commit does not hold the records from ${RECORDS_FOLDER}`,
  fix: {
    command: `git add --force ${RECORDS_FOLDER} && git commit -m "Add review records" ${RECORDS_FOLDER}`,
    needsPerson: false,
  },
};

async function judge(
  repository: Repository,
  rules: Rules,
  { commit, branch }: CommitSubject,
  workingTree: boolean,
): Promise<Judged> {
  const source: Source = { workingTree, commit };
  const [tree, records, editedAgents] = await Promise.all([
    treeOfCommit(repository, commit),
    loadRecords(repository, source),
    findEditedAgents(repository, rules, (path) => idInCommit(repository, commit, path)),
  ]);
  const decideOn = async (fingerprint?: string): Promise<Decision> => {
    const subject = { tree, fingerprint, branch };
    const reviews = await gatherEvidence(repository, source, records, subject);
    const judgement = decide({ subject, reviews, rules, editedAgents });
    return toDecision(fingerprint ?? judgement.approval?.receipt?.fingerprint ?? '', judgement);
  };

  // The commit's fingerprint costs a listing of every file. Only a record with no tree needs it.
  if (records.every(({ receipt }) => receipt?.tree)) {
    const decision = await decideOn();
    if (decision.open) return { decision, tree, records, snapshot: undefined };
  }
  const snapshot = await snapshotCommit(repository, commit);
  return { decision: await decideOn(snapshot.fingerprint), tree, records, snapshot };
}

async function explain(
  repository: Repository,
  { branch }: CommitSubject,
  { decision, tree, records, snapshot }: Judged,
  isCheckedOut: boolean,
): Promise<Decision> {
  const [reason] = decision.reasons;
  if (reason?.code !== 'not-reviewed' || !snapshot) return decision;
  const onDisk = isCheckedOut && repository.hasGit ? (await captureTree(repository)).id : undefined;
  const last = findLastApproval(repository, records, branch, onDisk);
  if (!last || last.receipt.tree === tree) return decision;
  const changes = await commitChanges(repository, last, snapshot.entries);
  const message = `the commit differs in ${countFiles(changes)} from ${describeApproval(last)}`;
  const explained: Reason =
    onDisk && onDisk === last.receipt.tree
      ? { code: 'commit-differs', message, fix: COMMIT_ALL }
      : { ...reason, code: 'content-changed', message };
  return { ...decision, reasons: decision.reasons.with(0, explained), changes };
}

const COMMIT_ALL = {
  command: 'git add --all && git commit -m "Commit the reviewed content"',
  needsPerson: false,
};

async function switchCommand(
  repository: Repository,
  { commit, branch }: CommitSubject,
): Promise<string> {
  const isTip = branch && (await repository.resolveCommit(`refs/heads/${branch}`)) === commit;
  return isTip ? `git switch ${shellWord(branch)}` : `git switch --detach ${commit.slice(0, 12)}`;
}

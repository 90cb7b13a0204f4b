import { captureTree, makeFix, type Repository, type Snapshot } from '@ship-gate/core';
import type { ReviewRecord } from '../records/records.ts';
import { RECORDS_FOLDER } from '../records/source.ts';
import { commitChanges, countFiles, describeApproval, findLastApproval } from './changes.ts';
import {
  areRecordsCommitted,
  BRING_RECORDS,
  COMMIT_ALL,
  COMMIT_RECORDS,
  moveTag,
  retagWithRecords,
  switchTo,
} from './commit-fixes.ts';
import type { Decision } from './gate-decision.ts';
import type { Reason } from './reason.ts';
import type { Setting } from './setting.ts';

export interface BlockedCommit {
  commit: string;
  branch: string | undefined;
  tree: string;
  snapshot: Snapshot;
  isCheckedOut: boolean;
  /** Those in the commit and those on disk. */
  records: ReviewRecord[];
  /** Whether committing the records on disk would open the gate. */
  passesOnDisk: boolean;
}

const UNCOMMITTED: Reason = {
  code: 'records-uncommitted',
  message: `this content is approved, but the commit does not hold the records from ${RECORDS_FOLDER}`,
  fix: makeFix([['sh', '-c', COMMIT_RECORDS]]),
};

/** The refusal of a commit, with its likeliest cause and a fix that works from this checkout. */
export async function explainCommit(
  { repository, rules }: Setting,
  blocked: BlockedCommit,
  decision: Decision,
): Promise<Decision> {
  const explained = blocked.passesOnDisk
    ? { ...decision, reasons: [UNCOMMITTED] }
    : await withChanges(repository, blocked, decision);
  // Under a policy this is CI, and the fix is for the author's own checkout.
  if (blocked.isCheckedOut || rules.policy) return explained;
  const first = await switchTo(repository, blocked.commit, blocked.branch);
  if (blocked.passesOnDisk && (await areRecordsCommitted(repository))) {
    return withFirstFix(explained, `${first} && ${BRING_RECORDS}`);
  }
  const reasons = explained.reasons.map(({ fix, ...reason }) => ({
    ...reason,
    fix: { ...fix, command: `${first} && ${fix.command}` },
  }));
  return { ...explained, reasons };
}

/** A fix that makes a new commit has to take the tag along. */
export async function explainTag(
  repository: Repository,
  { tag, commit }: { tag: string; commit: string },
  decision: Decision,
): Promise<Decision> {
  switch (decision.reasons[0]?.code) {
    case 'records-uncommitted':
      return withFirstFix(decision, await retagWithRecords(repository, tag, commit));
    case 'commit-differs':
      return withFirstFix(decision, `${COMMIT_ALL} && ${await moveTag(repository, tag)}`);
    default:
      return decision;
  }
}

function withFirstFix(decision: Decision, command: string): Decision {
  const reasons = decision.reasons.map((reason, index) =>
    index === 0 ? { ...reason, fix: { ...reason.fix, command } } : reason,
  );
  return { ...decision, reasons };
}

async function withChanges(
  repository: Repository,
  { branch, tree, records, snapshot, isCheckedOut }: BlockedCommit,
  decision: Decision,
): Promise<Decision> {
  const [reason] = decision.reasons;
  if (reason?.code !== 'not-reviewed' || !records.some(({ receipt }) => receipt)) return decision;
  const onDisk = isCheckedOut ? await treeOnDisk(repository) : undefined;
  const last = findLastApproval(repository, records, { branch, treeOnDisk: onDisk });
  if (!last || last.receipt.tree === tree) return decision;
  const changes = await commitChanges(repository, last, snapshot.entries);
  const message = `the commit differs in ${countFiles(changes)} from ${describeApproval(last)}`;
  const explained: Reason =
    onDisk && onDisk === last.receipt.tree
      ? { code: 'commit-differs', message, fix: makeFix([['sh', '-c', COMMIT_ALL]]) }
      : { ...reason, code: 'content-changed', message };
  return { ...decision, reasons: decision.reasons.with(0, explained), changes };
}

// With no git, or a filter that fails, the verdict stands and only the hint is lost.
async function treeOnDisk(repository: Repository): Promise<string | undefined> {
  return (await captureTree(repository).catch(() => undefined))?.id;
}

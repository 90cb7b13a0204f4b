import { aiCodeDigest, identifyCommit, shipGateFix, snapshotCommit } from '@ship-gate/core';
import { findInCommit } from '../files/commit.ts';
import { RECORDS_FOLDER } from '../records/folder.ts';
import type { ReviewRecord } from '../records/record.ts';
import type { Case, Identity } from './case.ts';
import { decide, type Judgement } from './decision.ts';
import { gatherCase } from './evidence.ts';
import type { Grounds } from './grounds.ts';

/** A commit, as a push or a person names it. */
export interface NamedCommit {
  commit: string;
  branch: string | undefined;
  /** What a fix calls it. */
  revision: string;
}

export interface CommitJudgement extends Judgement {
  identity: Identity;
}

/** The decision on a commit. It reads no file that the commit ships. */
export async function judgeCommit(grounds: Grounds, named: NamedCommit): Promise<CommitJudgement> {
  const { repository, rules, store } = grounds;
  const { commit, branch, revision } = named;
  const [{ tree, aiCode }, records] = await Promise.all([
    identifyCommit(repository, commit),
    store.find({}, commit),
  ]);
  const snapshot = needsFingerprint(records, tree)
    ? await snapshotCommit(repository, commit)
    : undefined;
  const identity = {
    tree,
    branch,
    revision,
    aiCode: aiCodeDigest(aiCode),
    fingerprint: snapshot?.fingerprint,
  };
  const facts = await gatherCase(grounds, identity, {
    commit,
    hasBlob: async (path, id) => (await findInCommit(repository, commit, path))?.id === id,
  });
  const judgement = decide(facts);
  const mustTravel = judgement.reasons.length === 0 && rules.config.records === 'committed';
  return { ...(mustTravel ? asOthersSeeIt(facts, judgement, revision) : judgement), identity };
}

/** A commit's own fingerprint costs a listing of every file. Only a record with no tree needs it. */
function needsFingerprint(records: readonly ReviewRecord[], tree: string): boolean {
  const reviewed = new Set(
    records.flatMap(({ receipt }) => (receipt?.tree === tree ? receipt.fingerprint : [])),
  );
  // Nobody signs a request's Tree line, so it cannot hide a request about reviewed bytes.
  return records.some(
    ({ request, receipt }) =>
      !receipt?.tree &&
      ((request?.tree ?? tree) === tree ||
        reviewed.has(request?.fingerprint ?? '') ||
        reviewed.has(request?.reviewedFingerprint ?? '')),
  );
}

/** Under `records: committed`, CI has only the records that the commit holds. */
function asOthersSeeIt(facts: Case, here: Judgement, revision: string): Judgement {
  const there = decide({
    ...facts,
    reviews: facts.reviews.filter(({ isCommitted }) => isCommitted),
  });
  if (there.reasons.length === 0) return here;
  const message = `this content is approved, but the commit does not hold its receipt in ${RECORDS_FOLDER}`;
  const receipt = here.approval?.receipt;
  // On the review of a working tree, a push of HEAD would next be blocked by any later edit.
  const restsOnDisk = revision === 'HEAD' && receipt?.outcome === 'approved' && !receipt.commit;
  const fix =
    receipt && !restsOnDisk
      ? shipGateFix('attach', revision)
      : shipGateFix('review', '--commit', revision);
  return { ...here, reasons: [{ code: 'records-uncommitted', message, fix }] };
}

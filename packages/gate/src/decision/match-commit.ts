import { aiCodeDigest, identifyCommit, snapshotCommit } from '@ship-gate/core';
import { findInCommit } from '../files/commit.ts';
import type { ReviewRecord } from '../records/record.ts';
import type { FoundStep } from '../steps/step.ts';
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
  /** Under an audit, a release needs a chain from the start, and a change one from its merge base. */
  purpose: 'release' | 'change';
  /** The commit that the target's own branch stands at, where this one is pushed to it. */
  replaces?: string;
}

export interface CommitJudgement extends Judgement {
  identity: Identity;
  facts: Case;
  /** Set where a chain leads to the commit. Of an audit's chain, only the last step. */
  steps?: FoundStep[];
  /** Where a review has to start, if it is to open the gate. */
  base?: string;
}

/** Whether a commit's own content is approved. It reads no file that the commit ships. */
export async function matchCommit(grounds: Grounds, named: NamedCommit): Promise<CommitJudgement> {
  const { repository, store } = grounds;
  const { commit, branch, revision } = named;
  const [{ tree, aiCode }] = await Promise.all([
    identifyCommit(repository, commit),
    store.preload(commit),
  ]);
  const records = await store.find({ trees: [tree] }, commit);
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
  return { ...decide(facts), identity, facts };
}

/** A commit's own fingerprint costs a listing of every file. Only a record with no tree needs it. */
function needsFingerprint(records: readonly ReviewRecord[], tree: string): boolean {
  const reviewed = new Set(
    records.flatMap(({ receipt }) => (receipt?.tree === tree ? receipt.fingerprint : [])),
  );
  // Anyone can edit a request's Tree line. So a request with another tree still counts if it
  // names the fingerprint of a receipt on this tree.
  return records.some(
    ({ request, receipt }) =>
      !receipt?.tree &&
      ((request?.tree ?? tree) === tree ||
        reviewed.has(request?.fingerprint ?? '') ||
        reviewed.has(request?.reviewedFingerprint ?? '')),
  );
}

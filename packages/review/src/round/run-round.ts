import {
  asFlags,
  displayPath,
  forPerson,
  git,
  type Repository,
  shipGateFix,
  splitPaths,
} from '@ship-gate/core';
import type { Receipt } from '@ship-gate/gate/records';
import { conversionsIn } from '../diff/diff.ts';
import { withCopy } from '../subject/copy.ts';
import { type Moved, type Proof, type ProofFailed, prove } from '../subject/proof.ts';
import type { Subject } from '../subject/subject.ts';
import { callReviewer } from './call.ts';
import { namedSoFar } from './change.ts';
import type { Prepared } from './prepare.ts';
import { answerClaims, inheritedClaims, type RoundTexts, subjectClaims } from './record.ts';
import { relianceOf } from './reliance.ts';
import { listFiles } from './request-text.ts';
import type { Roles } from './reviewer.ts';
import type { Session } from './session.ts';

const UNTRACKED_NAMED = 10;
const WORK_LISTED = 1000;

/** What the reviewer made of the subject, not yet on record. */
export interface Reviewed extends RoundTexts {
  kind: 'reviewed';
  receipt: Receipt;
}

interface RoundSetting {
  roles: Roles;
  proof: Proof;
  confirmed: Receipt['confirmed'];
  /** A run takes no override, so an error does not suggest one. */
  isForRun: boolean;
}

/** Freezes the subject, proves it, and asks the reviewer. The user can go on working meanwhile. */
export async function runRound(
  session: Session,
  subject: Subject,
  prepared: Prepared,
  { roles, proof, confirmed, isForRun }: RoundSetting,
): Promise<Reviewed | ProofFailed | Moved> {
  const { repository, masks } = session;
  const { config, mergeBase, start, chosen, lineage, work, wholeChange, questions, plan } =
    prepared;
  if (!subject.commit) await announceUntracked(repository, subject, wholeChange ?? work);
  return withCopy(repository, subject, prepared.masked, async (copy) => {
    const failure = proof.mustRun && (await prove(repository, config, subject, copy.root));
    if (failure) return failure;

    const { fingerprint } = subject;
    const flags = asFlags({ commit: subject.identity.revision, reason: 'No reviewer was at hand' });
    const override = isForRun ? undefined : forPerson(shipGateFix('override', ...flags));
    const call = await callReviewer(
      { repository, masks, copy, config, roles, fingerprint, start, override },
      questions,
    );
    const isRefused = call.verdict.kind === 'refused';
    // A refusal counts even if the reviewer changed its copy, or one stray write would wipe its findings.
    const changes = isRefused ? [] : await copy.findChanges();
    if (changes.length > 0)
      return { kind: 'moved', during: 'copy', changes, findings: call.verdict.found };

    const named = namedSoFar(chosen, wholeChange ?? work);
    const receipt: Receipt = {
      ...inheritedClaims(session, lineage),
      ...subjectClaims(subject, chosen, mergeBase),
      ...answerClaims(call, lineage.lastFinding),
      kind: 'review',
      reliesOn: relianceOf(chosen.reliesOn, call.reviewers, named),
      files: isRefused && work.length <= WORK_LISTED ? work : undefined,
      named,
      converted: conversionsIn(chosen.diff) || undefined,
      reviewer: call.reviewer,
      passedOver: call.passedOver,
      author: roles.author,
      againstPlan: plan && { path: plan.path, sha256: plan.sha256 },
      proof: proof.command,
      confirmed,
    };
    const notes = {
      Files: listFiles([...new Set(questions.flatMap(({ files }) => files))]),
      Focus: prepared.focus,
      'Against the plan': plan?.path,
    };
    return { kind: 'reviewed', receipt, result: call.result, notes };
  });
}

async function announceUntracked(
  repository: Repository,
  { views }: Subject,
  changed: readonly string[],
): Promise<void> {
  const unlisted = new Set(changed);
  for (const path of splitPaths(await git(repository, ['ls-files', '-z']))) unlisted.delete(path);
  const untracked = views.disk.map(({ path }) => path).filter((path) => unlisted.has(path));
  if (untracked.length === 0) return;
  const more = untracked.length - UNTRACKED_NAMED;
  const names =
    untracked.slice(0, UNTRACKED_NAMED).map(displayPath).join(', ') +
    (more > 0 ? ` and ${more} more` : '');
  repository.onProgress?.({
    message: `This review includes untracked files: ${names}`,
    isNotice: true,
  });
}

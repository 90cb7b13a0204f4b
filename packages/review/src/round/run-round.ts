import { asFlags, displayPath, forPerson, type Repository, shipGateFix } from '@ship-gate/core';
import type { Receipt } from '@ship-gate/gate/records';
import { conversionsIn } from '../diff/diff.ts';
import { withCopy } from '../subject/copy.ts';
import { type Moved, type ProofFailed, prove } from '../subject/proof.ts';
import { type Subject, untrackedIn } from '../subject/subject.ts';
import { callReviewer } from './call.ts';
import { namedSoFar } from './change.ts';
import type { Prepared } from './prepare.ts';
import { answerClaims, inheritedClaims, subjectClaims } from './record.ts';
import { relianceOf } from './reliance.ts';
import type { Roles } from './reviewer.ts';
import type { Session } from './session.ts';

const UNTRACKED_NAMED = 10;
const WORK_LISTED = 1000;

/** What the reviewer made of the subject, not yet on record. */
export interface Reviewed {
  kind: 'reviewed';
  receipt: Receipt;
  result: string;
}

interface RoundFacts {
  roles: Roles;
  mergeBase: string | undefined;
  /** The commit whose standards the change is judged by. */
  start: string | undefined;
  runsProof: boolean;
  /** Only a review passes a run, so there an override is no way on. */
  isForRun: boolean;
}

/** Freezes the subject, proves it, and asks the reviewer. The user can go on working meanwhile. */
export async function runRound(
  session: Session,
  subject: Subject,
  { config, chosen, lineage, work, wholeChange, questions, masked, plan }: Prepared,
  { roles, mergeBase, start, runsProof, isForRun }: RoundFacts,
): Promise<Reviewed | ProofFailed | Moved> {
  const { repository, masks } = session;
  if (!subject.commit) await announceUntracked(repository, subject, wholeChange ?? work);
  return withCopy(repository, subject, masked, async (copy) => {
    const failure = runsProof ? await prove(repository, config, subject, copy.root) : undefined;
    if (failure) return failure;

    const { fingerprint } = subject;
    const flags = asFlags({ commit: subject.identity.revision, reason: 'No reviewer was at hand' });
    const override = isForRun ? undefined : forPerson(shipGateFix('override', ...flags));
    const call = await callReviewer(
      { repository, masks, copy, config, roles, fingerprint, start, override },
      questions,
    );
    const isRefused = call.verdict.kind === 'refused';
    // A refusal stands even so. Otherwise touching a file would wipe its findings.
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
    };
    return { kind: 'reviewed', receipt, result: call.result };
  });
}

async function announceUntracked(
  repository: Repository,
  { views }: Subject,
  changed: readonly string[],
): Promise<void> {
  const wanted = new Set(changed);
  const present = views.disk.flatMap(({ path }) => (wanted.has(path) ? path : []));
  const untracked = await untrackedIn(repository, present);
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

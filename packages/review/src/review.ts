import {
  hasCode,
  type Options,
  openRepository,
  type Repository,
  ShipGateError,
} from '@ship-gate/core';
import { detectHost } from '@ship-gate/gate/config';
import { type CommitJudgement, isOnLocalBranch } from '@ship-gate/gate/decision';
import { noteAuthor, notedAuthor } from '@ship-gate/gate/files';
import type { Base, Named } from '@ship-gate/gate/records';
import { loadStandards } from './context/standards.ts';
import { namedIn } from './diff/diff.ts';
import { type History, lastAuthor } from './history/history.ts';
import type { Halted } from './history/limits.ts';
import { readHistory } from './history/read-history.ts';
import { type AlreadyApproved, findApproval, settleApproved } from './round/approved.ts';
import { nextStep, recordRound, type Unproven, unproven } from './round/conclude.ts';
import { editedReviewers, withoutEdited } from './round/edited-reviewers.ts';
import { askPerson, type PersonOptions, type Unconfirmed } from './round/person.ts';
import { type Prepared, prepareRound, type RoundScope } from './round/prepare.ts';
import type { Recorded } from './round/record.ts';
import { chooseReviewer, type ReviewerChoice, type Roles } from './round/reviewer.ts';
import { type Reviewed, runRound } from './round/run-round.ts';
import { type Session, withSessionIn } from './round/session.ts';
import { proveShortcut, reuse, reuseChain, type Shortcut } from './round/shortcuts.ts';
import { adopt, readCase, readSteps } from './round/standing.ts';
import { type Leaking, screenChange, screenUnreviewed } from './secrets/screen.ts';
import type { Moved, Proof, ProofFailed } from './subject/proof.ts';
import { type Subject, withSubject } from './subject/subject.ts';
import { type Unpublished, withSync } from './sync.ts';

/** How often the subject is read, where files keep being saved meanwhile. */
const ATTEMPTS = 3;

export interface ReviewOptions extends Options, RoundScope, ReviewerChoice, PersonOptions {
  /** Review this commit, whatever is checked out. Default: the working tree. */
  commit?: string;
  /** Run the proof of a commit that no local branch contains. It is that commit's own code. */
  prove?: boolean;
  /** Say what would be sent, and call nobody. */
  dryRun?: boolean;
  /** Review by the config and the signers of this revision, as CI will judge it. */
  policy?: string;
}

/** A round that a run asks for. It takes no approval that was signed without a model. */
export interface RunInspection {
  /** The agent that did the work. Nothing that rests on a round of its own is taken on trust. */
  worker?: string;
  /** The content on which the run has just seen the config's proof pass. */
  provenFingerprint: string;
}

/** What a round would send. */
export interface DryRun {
  kind: 'dry-run';
  /** Undefined where no model would be called. */
  reviewer: string | undefined;
  base: Base;
  round: number;
  parts: { files: string[]; prompt: string }[];
  named: Named[];
}

/** The content is approved only after `already-approved`, or `recorded` with an approving receipt. */
export type ReviewResult =
  | Recorded
  | AlreadyApproved
  | Halted
  | Leaking
  | Unconfirmed
  | ProofFailed
  | Unproven
  | Moved
  | DryRun;

/**
 * Runs one round on a frozen copy of the working tree, or of a commit: the proof, the diff, an
 * independent reviewer, and signed records.
 *
 * @throws {ShipGateError} where it could not review. That uses no round and leaves no request.
 */
export function review(options: ReviewOptions = {}): Promise<ReviewResult & Unpublished> {
  if (options.dryRun) return reviewFor(options, undefined);
  return withSync(options, (repository) => reviewIn(repository, options, undefined));
}

/** `review`, with what only a run may say. */
export async function reviewFor(
  options: ReviewOptions,
  inspection: RunInspection | undefined,
): Promise<ReviewResult> {
  return reviewIn(await openRepository(options), options, inspection);
}

async function reviewIn(
  repository: Repository,
  options: ReviewOptions,
  inspection: RunInspection | undefined,
): Promise<ReviewResult> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await withSessionIn(repository, options, (session, name) =>
        withSubject(session.repository, name, (subject) =>
          reviewSubject(session, subject, options, inspection),
        ),
      );
    } catch (error) {
      // A file was saved while it was frozen. Nobody has been called yet.
      if (attempt === ATTEMPTS || !hasCode(error, 'content-moved', 'file-changed')) throw error;
    }
  }
}

async function reviewSubject(
  session: Session,
  subject: Subject,
  given: ReviewOptions,
  inspection: RunInspection | undefined,
): Promise<ReviewResult> {
  const { repository, rules, store } = session;
  const facts = await readCase(session, subject);
  const asksMore =
    inspection || given.againstPlan || given.anotherRound || given.base || given.full;
  const gate = asksMore ? undefined : await readSteps(session, subject);
  const spent = gate?.reasons.find(({ code }) => code === 'approval-spent');
  if (spent)
    throw new ShipGateError('approval-spent', `No review would count: ${spent.message}.`, {
      fix: spent.fix,
    });
  // Where the gate wants a step from a certain commit, an approval from another base does not do.
  const options = { ...given, base: given.base ?? gate?.base };
  const proof = await proofFor(session, subject, options, inspection);
  if (!options.dryRun) await Promise.all([store.checkWritable(), adopt(session)]);

  const conclude = (outcome: Reviewed | ProofFailed | Moved) =>
    outcome.kind === 'reviewed' ? recordRound(session, subject, facts, outcome, options) : outcome;
  const sign = async (shortcut: Shortcut): Promise<ReviewResult> =>
    options.dryRun
      ? {
          kind: 'dry-run',
          reviewer: undefined,
          base: shortcut.base,
          round: 1,
          parts: [],
          named: [],
        }
      : conclude(await proveShortcut(session, subject, shortcut, proof));

  const history = await readHistory(session, subject, inspection?.worker);
  const approval = await findApproval(session, subject, facts, options, inspection);
  if (approval) {
    const leaking = await screenUnreviewed(session, subject, await loadStandards(session, history));
    if (leaking) return leaking;
    const { receipt, name, isCommitted } = approval;
    const lacksProof = proof.command !== undefined && proof.command !== receipt?.proof;
    // An approval of a working tree lets its commit be pushed only while the disk matches.
    const bindsDisk = subject.commit && !receipt?.commit;
    if (lacksProof || bindsDisk) return sign(reuse(session, subject, approval, options.author));
    if (options.dryRun) return { kind: 'already-approved', name, superseded: [] };
    const settled = await settleApproved(session, facts, approval);
    const next = isCommitted ? undefined : nextStep(session, subject);
    return unproven(session, options, name, receipt) ?? { ...settled, next };
  }

  const author = options.author ?? detectHost(process.env);
  if (author && !options.dryRun) await noteAuthor(repository, tipsOf(history), author);
  const screened = await screenChange(session, subject, history);
  if (screened.kind === 'leaking') return screened;

  if (isCovered(gate)) {
    const lacksProof = gate.reasons.length > 0;
    if (lacksProof && proof.command) return sign(reuseChain(session, subject, gate.steps));
    const name = gate.approval?.name ?? '';
    const steps = gate.steps.map(({ from, to, cover }) => ({ from, to, cover }));
    const failure = lacksProof ? unproven(session, options, name, undefined) : undefined;
    return failure ?? { kind: 'already-approved', name, superseded: [], steps };
  }

  const usual = chooseReviewer(rules.config, {
    ...options,
    lastAuthor: authorSoFar(repository, history),
  });
  const grounds = { ...session, editedAgents: facts.editedAgents };
  const prepared = await prepareRound(grounds, subject, history, screened, options);
  if (prepared.kind !== 'prepared') return prepared;
  const { since } = prepared.chosen;
  const start = since.kind === 'commit' ? since.commit : undefined;
  const edited = await editedReviewers(session, subject, start);
  const roles = withoutEdited(rules.config, usual, edited, options);
  if (options.dryRun) return dryRunOf(prepared, roles);
  const person = await askPerson(repository, options, prepared.confirmations);
  if (person.kind === 'unconfirmed') return person;
  const { confirmed } = person;
  const isForRun = inspection !== undefined;
  return conclude(
    await runRound(session, subject, prepared, { roles, proof, confirmed, isForRun }),
  );
}

/** The proof is the change's own code, so a stranger's commit has none unless a person allows it. */
async function proofFor(
  { repository, rules }: Session,
  { commit, fingerprint }: Subject,
  { prove }: ReviewOptions,
  inspection: RunInspection | undefined,
): Promise<Proof> {
  const { proof } = rules.config;
  const mayRun = proof && (!commit || prove || (await isOnLocalBranch(repository, commit)));
  if (!mayRun) return { command: undefined, mustRun: false };
  return { command: proof, mustRun: inspection?.provenFingerprint !== fingerprint };
}

/** Whether reviewed steps lead to the subject, so that at most its proof is missing. */
function isCovered(
  gate: CommitJudgement | undefined,
): gate is CommitJudgement & Required<Pick<CommitJudgement, 'steps'>> {
  return (
    gate?.steps?.every(({ cover }) => cover !== 'overridden') === true &&
    gate.reasons.every(({ code }) => code === 'proof-missing')
  );
}

/** Where an agent that runs `review` is noted as the author: the branch, and its newest commit. */
function tipsOf({ branches: [branch], unmerged }: History): Parameters<typeof notedAuthor>[1] {
  return [{ branch }, ...unmerged.slice(0, 1).map(({ commit }) => ({ commit }))];
}

function authorSoFar(repository: Repository, history: History): string | undefined {
  const commits = history.unmerged.map(({ commit }) => ({ commit }));
  return (
    notedAuthor(repository, tipsOf(history)) ??
    lastAuthor(history) ??
    notedAuthor(repository, commits)
  );
}

function dryRunOf({ chosen, lineage, questions }: Prepared, { candidates }: Roles): DryRun {
  return {
    kind: 'dry-run',
    reviewer: candidates[0].name,
    base: chosen.base,
    round: lineage.refusals + 1,
    parts: questions.map(({ files, prompt }) => ({ files, prompt })),
    named: namedIn(chosen.diff),
  };
}

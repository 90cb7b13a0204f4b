import { randomUUID } from 'node:crypto';
import {
  asFlags,
  type Fix,
  forPerson,
  hasCode,
  type Options,
  openRepository,
  type Repository,
  shipGateFix,
} from '@ship-gate/core';
import { detectHost } from '@ship-gate/gate/config';
import { type Case, isOnLocalBranch } from '@ship-gate/gate/decision';
import { dropAuthorNote, noteAuthor, notedAuthor } from '@ship-gate/gate/files';
import { type Base, type Named, type Receipt, resultSha256 } from '@ship-gate/gate/records';
import { loadStandards } from './context/standards.ts';
import { namedIn } from './diff/diff.ts';
import { lastAuthor } from './history/history.ts';
import type { Halted } from './history/limits.ts';
import { readHistory } from './history/read-history.ts';
import { type AlreadyApproved, findApproval, settleApproved } from './round/approved.ts';
import { movedDuringReview } from './round/moved.ts';
import { askPerson, type PersonOptions, type Unconfirmed } from './round/person.ts';
import { prepareRound, type RoundScope } from './round/prepare.ts';
import { pathsClaim, type Recorded, withKnownPaths, writeRound } from './round/record.ts';
import { listFiles, type Notes } from './round/request-text.ts';
import { chooseReviewer, type ReviewerChoice } from './round/reviewer.ts';
import { runRound } from './round/run-round.ts';
import { type Session, withSessionIn } from './round/session.ts';
import { reuse, reuseChain, type Shortcut } from './round/shortcuts.ts';
import { adopt, readCase, readSteps, settledBy, supersede } from './round/standing.ts';
import { type Leaking, screenChange, screenUnreviewed } from './secrets/screen.ts';
import { asRead, changesOnDisk, type Moved, type ProofFailed, prove } from './subject/proof.ts';
import { type Subject, withSubject } from './subject/subject.ts';
import { type Unpublished, withSync } from './sync.ts';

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

/** The reviewer approved a commit that no local branch contains, and its proof has not run. */
export interface Unproven {
  kind: 'unproven';
  name: string;
  fix: Fix;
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

function reviewIn(
  repository: Repository,
  options: ReviewOptions,
  inspection: RunInspection | undefined,
): Promise<ReviewResult> {
  return withSessionIn(repository, options, async (session, name) => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await withSubject(repository, name, (subject) =>
          reviewSubject(session, subject, options, inspection),
        );
      } catch (error) {
        // A file was saved while it was frozen. Nobody has been called yet.
        if (attempt === ATTEMPTS || !hasCode(error, 'content-moved', 'file-changed')) throw error;
      }
    }
  });
}

async function reviewSubject(
  session: Session,
  subject: Subject,
  given: ReviewOptions,
  inspection: RunInspection | undefined,
): Promise<ReviewResult> {
  const {
    repository,
    rules: { config },
    store,
  } = session;
  const facts = await readCase(session, subject);
  const asksMore =
    inspection || given.againstPlan || given.anotherRound || given.base || given.full;
  const gate = asksMore ? undefined : await readSteps(session, subject);
  // The same tree on another base is a new round.
  const options = { ...given, base: given.base ?? gate?.base };
  const mayProve =
    !subject.commit ||
    options.prove === true ||
    (await isOnLocalBranch(repository, subject.commit));
  const proof = mayProve ? config.proof : undefined;
  const runsProof = proof !== undefined && inspection?.provenFingerprint !== subject.fingerprint;
  if (!options.dryRun) await Promise.all([store.checkWritable(), adopt(session)]);

  async function sign(shortcut: Shortcut): Promise<ReviewResult> {
    if (options.dryRun)
      return {
        kind: 'dry-run',
        reviewer: undefined,
        base: shortcut.base,
        round: 1,
        parts: [],
        named: [],
      };
    const failure =
      runsProof && shortcut.proof !== proof && (await prove(repository, config, subject));
    if (failure) return failure;
    const result = `${JSON.stringify({ verdict: 'APPROVED', summary: shortcut.summary, findings: [] })}\n`;
    const job = `${shortcut.kind}-${randomUUID()}`;
    const receipt: Receipt = {
      ...shortcut,
      outcome: 'approved',
      job,
      resultSha256: resultSha256(result),
      proof: proof ?? shortcut.proof,
    };
    return record(session, subject, facts, options, { receipt, result });
  }

  const history = await readHistory(session, subject, inspection?.worker);
  const approval = await findApproval(session, subject, facts, options, inspection);
  if (approval) {
    const leaking = await screenUnreviewed(session, subject, await loadStandards(session, history));
    if (leaking) return leaking;
    const { receipt, name, isCommitted } = approval;
    const isWhole =
      (proof ?? receipt?.proof) === receipt?.proof && (!subject.commit || receipt?.commit);
    if (!isWhole) return sign(reuse(session, subject, approval, options.author));
    if (options.dryRun) return { kind: 'already-approved', name, superseded: [] };
    const settled = await settleApproved(session, facts, approval);
    return (
      unproven(session, options, name, receipt) ?? {
        ...settled,
        next: isCommitted ? undefined : nextStep(session, subject),
      }
    );
  }

  const commits = history.unmerged.map(({ commit }) => ({ commit }));
  const tips = [{ branch: subject.identity.branch }, ...commits.slice(0, 1)];
  const author = options.author ?? detectHost(process.env);
  if (author && !options.dryRun) await noteAuthor(repository, tips, author);
  const screened = await screenChange(session, subject, history);
  if (screened.kind === 'leaking') return screened;

  // An override is a review that is still owed.
  const steps = gate?.steps?.every(({ cover }) => cover !== 'overridden') ? gate.steps : undefined;
  if (steps && gate?.reasons.every(({ code }) => code === 'proof-missing')) {
    const name = gate.approval?.name ?? '';
    if (gate.reasons.length > 0 && proof) return sign(reuseChain(session, subject, steps));
    const covered = steps.map(({ from, to, cover }) => ({ from, to, cover }));
    const failure =
      gate.reasons.length > 0 ? unproven(session, options, name, undefined) : undefined;
    return failure ?? { kind: 'already-approved', name, superseded: [], steps: covered };
  }

  const grounds = { ...session, editedAgents: facts.editedAgents };
  const roles = chooseReviewer(config, {
    ...options,
    lastAuthor:
      notedAuthor(repository, tips) ?? lastAuthor(history) ?? notedAuthor(repository, commits),
  });
  const step = await prepareRound(grounds, subject, history, screened, options);
  if (step.kind !== 'prepared') return step;
  const { chosen, lineage, questions } = step;
  if (options.dryRun) {
    const parts = questions.map(({ files, prompt }) => ({ files, prompt }));
    return {
      kind: 'dry-run',
      reviewer: roles.candidates[0].name,
      base: chosen.base,
      round: lineage.refusals + 1,
      parts,
      named: namedIn(chosen.diff),
    };
  }
  const person = await askPerson(repository, options, step.confirmations);
  if (person.kind === 'unconfirmed') return person;
  const reviewed = await runRound(session, subject, step, {
    roles,
    mergeBase: history.mergeBase,
    start: screened.standards.commit,
    runsProof,
    isForRun: inspection !== undefined,
  });
  if (reviewed.kind !== 'reviewed') return reviewed;
  const files = listFiles([...new Set(questions.flatMap((question) => question.files))]);
  return record(session, subject, facts, options, {
    receipt: { ...reviewed.receipt, proof, confirmed: person.confirmed },
    result: reviewed.result,
    notes: {
      Files: files,
      Focus: options.focus && session.masks.prose(options.focus),
      'Against the plan': step.plan?.path,
    },
  });
}

async function record(
  session: Session,
  subject: Subject,
  facts: Case,
  options: ReviewOptions,
  { receipt: claims, ...texts }: { receipt: Receipt; result: string; notes?: Notes },
): Promise<ReviewResult> {
  const {
    repository,
    store,
    rules: { config },
  } = session;
  const receipt = { ...claims, ...(await pathsClaim(repository, claims, subject)) };
  await subject.keep();
  const { name } = await writeRound(store, config, withKnownPaths(receipt, subject), texts);
  if (receipt.kind === 'review')
    await dropAuthorNote(repository, { branch: subject.identity.branch });
  const superseded = await supersede(session, settledBy(facts));
  const changes = subject.commit ? undefined : await changesOnDisk(repository, asRead(subject));
  if (changes) return movedDuringReview(name, receipt, changes);
  const recorded = { kind: 'recorded', name, receipt, superseded } as const;
  if (receipt.outcome === 'refused')
    return { ...recorded, isCapped: receipt.round >= config.review.maxRounds };
  return (
    unproven(session, options, name, receipt) ?? { ...recorded, next: nextStep(session, subject) }
  );
}

function unproven(
  { rules }: Session,
  { commit, policy }: ReviewOptions,
  name: string,
  receipt: Receipt | undefined,
): Unproven | undefined {
  const { proof } = rules.config;
  if (proof === undefined || receipt?.proof === proof) return undefined;
  return {
    kind: 'unproven',
    name,
    fix: forPerson(shipGateFix('review', ...asFlags({ commit, policy }), '--prove')),
  };
}

/** Under `records: committed`, a commit has to take its receipt along. */
export function nextStep({ rules }: Session, { identity: { revision } }: Subject): Fix | undefined {
  return revision && rules.config.records === 'committed'
    ? shipGateFix('attach', revision)
    : undefined;
}

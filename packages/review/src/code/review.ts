import { randomUUID } from 'node:crypto';
import type { Options } from '@ship-gate/core';
import {
  type Base,
  type Named,
  openFindings,
  RECORDS_FOLDER,
  type Receipt,
  resultSha256,
} from '@ship-gate/gate';
import { namedIn } from '../diff/diff.ts';
import { callReviewer } from '../round/call.ts';
import type { Halted } from '../round/limits.ts';
import type { Lineage } from '../round/lineage.ts';
import { askPerson, type PersonOptions, type Unconfirmed } from '../round/person.ts';
import { answerClaims, newStem, type Recorded, recordRound } from '../round/record.ts';
import { listFiles, renderRequest } from '../round/request-text.ts';
import { chooseReviewer, type ReviewerChoice, type Roles } from '../round/reviewer.ts';
import { withSession } from '../round/session.ts';
import { type AlreadyApproved, settleApproved } from './approved.ts';
import { type Prepared, prepareRound, type Scope } from './prepare.ts';
import { checkStill, type Moved, type ProofFailed, runProof } from './proof.ts';
import { draftReceipt } from './receipt.ts';
import { findShortcut, type Shortcut } from './shortcuts.ts';
import { type Inspection, type Situation, supersededBy, withSituation } from './situation.ts';
import { relianceOf } from './starts.ts';

export interface ReviewOptions extends Options, Scope, ReviewerChoice, PersonOptions {
  /** Say what would be sent, and call nobody. */
  dryRun?: boolean;
  /** Review by the config and the signers of this revision, as CI will judge it. */
  policy?: string;
  /** A proof that the caller has just seen pass, so that it need not run twice. */
  proven?: { command: string; fingerprint: string };
  inspection?: Inspection;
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

/**
 * The content is approved only after `already-approved`, or `recorded` with an approving receipt.
 * After a refusal that `isCapped`, another round needs a person.
 */
export type ReviewResult =
  | (Recorded & { isCapped?: boolean })
  | AlreadyApproved
  | Halted
  | Unconfirmed
  | ProofFailed
  | Moved
  | DryRun;

/**
 * Runs one round on the working tree: proof, diff, an independent reviewer, and signed records.
 *
 * @throws {ShipGateError} where it could not review. That uses no round and leaves no request.
 */
export function review(options: ReviewOptions = {}): Promise<ReviewResult> {
  const { inspection, dryRun } = options;
  return withSession(options, (session) =>
    withSituation({ ...session, inspection, dryRun }, async (situation) => {
      const approved = await settleApproved(situation, options);
      if (approved) return approved;
      const shortcut = !options.inspection && (await findShortcut(situation, options));
      if (shortcut) return takeShortcut(situation, shortcut, options);
      const roles = chooseReviewer(situation.rules.config, options);
      const step = await prepareRound(situation, options);
      return step.kind === 'prepared' ? runRound(situation, step, roles, options) : step;
    }),
  );
}

async function runRound(
  situation: Situation,
  { change, lineage, questions, plan, confirmations }: Prepared,
  { spec, reviewer, author }: Roles,
  options: ReviewOptions,
): Promise<ReviewResult> {
  const { repository, rules, content } = situation;
  const named = namedIn(change.diff);
  if (options.dryRun) {
    const parts = questions.map(({ files, prompt }) => ({ files, prompt }));
    return {
      kind: 'dry-run',
      reviewer: spec.name,
      base: change.base,
      round: lineage.refusals + 1,
      parts,
      named,
    };
  }
  const person = await askPerson(repository, options, confirmations);
  if (person.kind === 'unconfirmed') return person;
  const failure = await prove(situation, options);
  if (failure) return failure;

  const { config } = rules;
  const call = await callReviewer(
    { repository, config, spec, fingerprint: content.fingerprint },
    questions,
  );
  const moved = await checkStill(situation, 'review');
  const receipt: Receipt = {
    ...(await draftReceipt(situation, change, lineage, call.verdict.found)),
    ...answerClaims(call, lineage.lastFinding),
    kind: 'review',
    reliesOn: relianceOf(change, reviewer, named),
    named,
    reviewer,
    author,
    proof: config.proof,
    againstPlan: plan && { path: plan.path, sha256: plan.sha256 },
    confirmed: person.confirmed,
  };
  // A refusal stands even so. Otherwise touching a file would wipe its findings.
  if (moved && receipt.outcome === 'approved') return { ...moved, findings: call.verdict.found };
  const files = listFiles([...new Set(questions.flatMap((question) => question.files))]);
  const notes = { Files: files, Focus: options.focus, 'Against the plan': plan?.path };
  const recorded = await record(situation, receipt, call.result, notes);
  const isCapped = receipt.outcome === 'refused' && receipt.round >= config.review.maxRounds;
  return moved ? { ...moved, findings: openFindings(receipt) } : { ...recorded, isCapped };
}

async function takeShortcut(
  situation: Situation,
  shortcut: Shortcut & { lineage: Lineage },
  options: ReviewOptions,
): Promise<ReviewResult> {
  const { kind, summary, base, lineage } = shortcut;
  if (options.dryRun)
    return { kind: 'dry-run', reviewer: undefined, base, round: 1, parts: [], named: [] };
  const failure = await prove(situation, options);
  if (failure) return failure;
  const result = `${JSON.stringify({ verdict: 'APPROVED', summary, findings: [] })}\n`;
  const receipt: Receipt = {
    ...(await draftReceipt(situation, shortcut, lineage)),
    kind,
    outcome: 'approved',
    summary,
    job: `${kind}-${randomUUID()}`,
    resultSha256: resultSha256(result),
    proof: situation.rules.config.proof,
  };
  return record(situation, receipt, result, {});
}

async function prove(
  situation: Situation,
  { proven }: ReviewOptions,
): Promise<ProofFailed | Moved | undefined> {
  const isProven =
    proven?.fingerprint === situation.content.fingerprint &&
    proven.command === situation.rules.config.proof;
  return isProven ? undefined : runProof(situation);
}

async function record(
  situation: Situation,
  receipt: Receipt,
  result: string,
  notes: Record<string, string | undefined>,
): Promise<Recorded> {
  const { repository, content, branch } = situation;
  await content.keep();
  return recordRound(repository, {
    stem: newStem(RECORDS_FOLDER, branch ?? 'detached', `r${receipt.round}`),
    receipt,
    result,
    request: renderRequest(receipt, notes),
    supersedes: supersededBy(situation),
  });
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Options, openRepository } from '@ship-gate/core';
import { openFindings, type Receipt } from '@ship-gate/gate';
import { detectAuthor } from '../agents/host.ts';
import type { AlreadyApproved } from '../code/approved.ts';
import type { Moved } from '../code/proof.ts';
import { checkLimits, type Halted } from '../round/limits.ts';
import { latest, lineageOf, type Round } from '../round/lineage.ts';
import { ANOTHER_ROUND, askPerson, type PersonOptions, type Unconfirmed } from '../round/person.ts';
import {
  answerClaims,
  inheritedClaims,
  newStem,
  PLANS_FOLDER,
  type Recorded,
  recordRound,
} from '../round/record.ts';
import { renderRequest } from '../round/request-text.ts';
import { chooseReviewer, type ReviewerChoice } from '../round/reviewer.ts';
import { readSession, type Session, withSession } from '../round/session.ts';
import { DEFAULT_PLAN, judgePlan, lastRoundOn, type Plan, readPlan } from './plan-file.ts';
import { planPrompt } from './plan-prompt.ts';
import { askInThread, newThreadFix } from './thread.ts';

const MAX_ROUNDS = 5;

export interface PlanOptions extends Options, ReviewerChoice, PersonOptions {
  /** Relative to `cwd`. Default: `PLAN.md`. */
  file?: string;
  focus?: string;
  /** Go past the round cap, or review the same bytes again. Needs a person. */
  anotherRound?: boolean;
  /** Do not resume the reviewer's thread. Findings and the round count still carry over. */
  newThread?: boolean;
}

export type PlanResult =
  (Recorded & { isCapped: boolean }) | AlreadyApproved | Halted | Unconfirmed | Moved;

/** A plan, and whether the latest verdict on these bytes at this path is an approval. */
export type PlanStatus = Plan &
  ({ approved: true; approval: string } | { approved: false; problem: string });

export async function checkPlan(options: Options & { file?: string } = {}): Promise<PlanStatus> {
  const session = await readSession(await openRepository(options), options);
  const plan = readPlan(session.repository.root, options.cwd, options.file ?? DEFAULT_PLAN);
  const judged = await judgePlan(session, plan);
  return 'approval' in judged
    ? { ...plan, ...judged, approved: true }
    : { ...plan, ...judged, approved: false };
}

/** Runs one round on a plan. Its records neither open nor shut the ship gate. */
export function reviewPlan(options: PlanOptions = {}): Promise<PlanResult> {
  return withSession(options, async (session) => {
    const { repository, rounds, rules } = session;
    const file = options.file ?? DEFAULT_PLAN;
    const plan = readPlan(repository.root, options.cwd, file);
    const judged = await judgePlan(session, plan);
    if ('approval' in judged && !options.anotherRound) {
      return { kind: 'already-approved', name: judged.approval, superseded: [] };
    }
    const [previous] = latest(rounds, rules, (receipt) => receipt.plan === plan.path);
    const { spec, reviewer, author } = chooseReviewer(rules.config, {
      ...options,
      ...keptRoles(options, previous),
      file,
    });
    const same = lastRoundOn(session, plan);
    const lineage = lineageOf(
      [previous, same].filter((round) => round !== undefined),
      rounds,
    );
    const halted = options.anotherRound ? undefined : checkLimits(lineage, same, MAX_ROUNDS);
    if (halted) return halted;
    const person = await askPerson(
      repository,
      options,
      options.anotherRound ? [ANOTHER_ROUND] : [],
    );
    if (person.kind === 'unconfirmed') return person;

    const { earlier } = lineage;
    const question = {
      prompt: planPrompt(session, plan, earlier, options.focus),
      files: [plan.path],
      earlier,
    };
    const call = await askInThread(
      { repository, config: rules.config, spec, fingerprint: plan.sha256 },
      question,
      options.newThread ? undefined : previous,
      newThreadFix(file, { ...options, reviewer: spec.name, author }),
    );

    const receipt: Receipt = {
      ...inheritedClaims(session, lineage),
      ...answerClaims(call, lineage.lastFinding),
      kind: 'review',
      plan: plan.path,
      fingerprint: plan.sha256,
      base: { kind: 'empty' },
      since: { kind: 'empty' },
      reliesOn: { reviewers: [reviewer], summarized: [], skipped: [], carriedOver: false },
      reviewer,
      author,
      confirmed: person.confirmed,
    };
    const moved = checkPlanStill(session, plan, receipt);
    if (moved && receipt.outcome === 'approved') return moved;
    const recorded = await recordRound(repository, {
      stem: newStem(PLANS_FOLDER, plan.path.replace(/\.md$/i, ''), `r${receipt.round}`),
      receipt,
      result: call.result,
      request: renderRequest(receipt, { Focus: options.focus }),
      supersedes: lineage.follows
        .filter(({ request }) => request?.status === 'open')
        .map((round) => round.file),
    });
    return (
      moved ?? {
        ...recorded,
        isCapped: receipt.outcome === 'refused' && receipt.round >= MAX_ROUNDS,
      }
    );
  });
}

/** A plan keeps its author, and until it is approved its reviewer. The defaults could swap the two. */
function keptRoles(choice: ReviewerChoice, previous: Round | undefined): ReviewerChoice {
  const last = previous?.receipt.open();
  return {
    author: choice.author ?? detectAuthor(process.env) ?? last?.author,
    reviewer: choice.reviewer ?? (last?.outcome === 'refused' ? last.reviewer?.name : undefined),
  };
}

function checkPlanStill(
  { repository: { root } }: Session,
  { path, sha256 }: Plan,
  receipt: Receipt,
): Moved | undefined {
  const isThere = existsSync(join(root, path));
  if (isThere && readPlan(root, root, path).sha256 === sha256) return undefined;
  const changes = [{ path, kind: isThere ? 'modified' : 'deleted' } as const];
  return { kind: 'moved', during: 'review', changes, findings: openFindings(receipt) };
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Options, openRepository } from '@ship-gate/core';
import type { Receipt } from '@ship-gate/gate/records';
import { checkLimits, type Halted } from '../history/limits.ts';
import { lineageOf } from '../history/lineage.ts';
import { latest } from '../history/rounds.ts';
import type { AlreadyApproved } from '../round/approved.ts';
import { movedDuringReview } from '../round/moved.ts';
import { ANOTHER_ROUND, askPerson, type PersonOptions, type Unconfirmed } from '../round/person.ts';
import { answerClaims, inheritedClaims, type Recorded, writeRound } from '../round/record.ts';
import { NO_RELIANCE } from '../round/reliance.ts';
import { chooseReviewer, type ReviewerChoice } from '../round/reviewer.ts';
import { readSession, type Session, withSession } from '../round/session.ts';
import { withMaskedCopy } from '../subject/masked-copy.ts';
import type { Moved } from '../subject/proof.ts';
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

export type PlanResult = Recorded | AlreadyApproved | Halted | Unconfirmed | Moved;

/** A plan, and whether the latest verdict on these bytes at this path is an approval. */
export type PlanStatus = Plan &
  ({ approved: true; approval: string } | { approved: false; problem: string });

export async function checkPlan(options: Options & { file?: string } = {}): Promise<PlanStatus> {
  const session = await readSession(await openRepository(options), options);
  const plan = readPlan(session.repository.root, options.cwd, options.file ?? DEFAULT_PLAN);
  const judged = judgePlan(session, plan);
  return 'approval' in judged
    ? { ...plan, ...judged, approved: true }
    : { ...plan, ...judged, approved: false };
}

/** Runs one round on a plan. Its records neither open nor shut the ship gate. */
export function reviewPlan(options: PlanOptions = {}): Promise<PlanResult> {
  return withSession(options, async (session) => {
    const {
      repository,
      rules,
      plans: { store, rounds },
    } = session;
    const file = options.file ?? DEFAULT_PLAN;
    const plan = readPlan(repository.root, options.cwd, file);
    const judged = judgePlan(session, plan);
    if ('approval' in judged && !options.anotherRound) {
      return { kind: 'already-approved', name: judged.approval, superseded: [] };
    }
    const [previous] = latest(rounds, (receipt) => receipt.plan === plan.path);
    const last = previous?.receipt.open();
    // A plan keeps its author, and its reviewer until that approves. Otherwise a person who runs
    // the next round in a terminal could have the author review its own plan.
    const roles = chooseReviewer(rules.config, {
      ...options,
      lastAuthor: last?.author,
      reviewer: options.reviewer ?? (last?.outcome === 'refused' ? last.reviewer?.name : undefined),
      file,
    });
    const { candidates, author } = roles;
    const same = lastRoundOn(rounds, plan);
    const lineage = lineageOf(
      [previous, same].filter((round) => round !== undefined),
      rounds,
      session,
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
    // Asked once the copy is made, since only then do the masks know the values in `.env`.
    const question = () => ({
      prompt: session.masks.byForm(
        planPrompt(session, plan, earlier, options.focus && session.masks.prose(options.focus)),
      ),
      files: [plan.path],
      earlier,
    });
    await store.checkWritable();
    const { call, changes } = await withMaskedCopy(repository, { session }, async (copy) => ({
      call: await askInThread(
        {
          repository,
          masks: session.masks,
          copy,
          config: rules.config,
          roles,
          fingerprint: plan.sha256,
        },
        question(),
        options.newThread ? undefined : previous,
        newThreadFix(file, { ...options, reviewer: candidates[0].name, author }),
      ),
      changes: await copy.findChanges(),
    }));
    if (changes.length > 0 && call.verdict.kind === 'approved') {
      return { kind: 'moved', during: 'copy', changes, findings: call.verdict.found };
    }

    const receipt: Receipt = {
      ...inheritedClaims(session, lineage),
      ...answerClaims(call, lineage.lastFinding),
      kind: 'review',
      plan: plan.path,
      fingerprint: plan.sha256,
      base: { kind: 'empty' },
      since: { kind: 'empty' },
      reliesOn: { ...NO_RELIANCE, reviewers: call.reviewers },
      reviewer: call.reviewer,
      passedOver: call.passedOver,
      author,
      confirmed: person.confirmed,
    };
    const recorded = await writeRound(store, rules.config, receipt, {
      result: call.result,
      notes: { Focus: options.focus && session.masks.prose(options.focus) },
    });
    const isCapped = receipt.outcome === 'refused' && receipt.round >= MAX_ROUNDS;
    return checkPlanStill(session, plan, recorded) ?? { ...recorded, isCapped };
  });
}

function checkPlanStill(
  { repository: { root } }: Session,
  { path, sha256 }: Plan,
  { name, receipt }: Recorded,
): Moved | undefined {
  const isThere = existsSync(join(root, path));
  if (isThere && readPlan(root, root, path).sha256 === sha256) return undefined;
  const changes = [{ path, kind: isThere ? 'modified' : 'deleted' } as const];
  return movedDuringReview(name, receipt, changes);
}

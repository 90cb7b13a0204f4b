import { type Fix, forPerson, ShipGateError, shipGateFix } from '@ship-gate/core';
import { splitDiff } from '../diff/parts.ts';
import { type ApprovedPlan, requireApprovedPlan } from '../plan/plan-file.ts';
import type { Question } from '../round/call.ts';
import { checkLimits, type Halted } from '../round/limits.ts';
import type { Lineage } from '../round/lineage.ts';
import { ANOTHER_ROUND, type Confirmation } from '../round/person.ts';
import { type BaseChoice, type Change, chooseBase } from './base.ts';
import { codeLineage, sameContent } from './code-lineage.ts';
import { codeQuestions } from './code-prompt.ts';
import type { Situation } from './situation.ts';
import { commitAfter } from './skipped.ts';
import { unfinishedRounds } from './unfinished.ts';

export interface Scope extends BaseChoice {
  /** What the reviewer should take extra care over. */
  focus?: string;
  /** Inspect the code against this approved plan. */
  againstPlan?: string;
  /** Go past the round cap, or review the same content again. Needs a person. */
  anotherRound?: boolean;
}

/** A round that is ready for its reviewer. */
export interface Prepared {
  kind: 'prepared';
  change: Change;
  lineage: Lineage;
  questions: Question[];
  plan: ApprovedPlan | undefined;
  confirmations: Confirmation[];
}

/** Works out what to ask the reviewer. It writes nothing and calls nobody. */
export async function prepareRound(situation: Situation, scope: Scope): Promise<Prepared | Halted> {
  const { review } = situation.rules.config;
  const plan =
    scope.againstPlan === undefined
      ? undefined
      : await requireApprovedPlan(situation, scope.againstPlan);
  const change = await chooseBase(situation, scope);
  const lineage = await lineageOfChange(situation, change);
  const halted = scope.anotherRound
    ? undefined
    : checkLimits(lineage, sameContent(situation), review.maxRounds);
  if (halted) return halted;
  if (change.diff.sections.length === 0) {
    const fix = scope.base
      ? shipGateFix('review')
      : forPerson(shipGateFix('override', '--reason', 'Nothing to review'));
    throw new ShipGateError(
      'nothing-to-review',
      'The diff is empty, so a reviewer would see nothing.',
      { fix },
    );
  }
  const brief = {
    base: change.base,
    earlier: lineage.earlier,
    focus: scope.focus,
    plan: plan?.text,
  };
  const questions = codeQuestions(
    situation,
    splitDiff(change.diff, review, await smaller(situation, scope, change)),
    brief,
  );
  const confirmations = [
    ...(scope.anotherRound ? [ANOTHER_ROUND] : []),
    ...(change.narrow ? [change.narrow] : []),
  ];
  return { kind: 'prepared', change, lineage, questions, plan, confirmations };
}

export async function lineageOfChange(situation: Situation, change: Change): Promise<Lineage> {
  const unfinished = await unfinishedRounds(situation, change.diff);
  return codeLineage(situation, [...change.behind, ...unfinished]);
}

/** The way on from a diff that is too large. */
async function smaller(situation: Situation, scope: Scope, { behind }: Change): Promise<Fix> {
  if (scope.full) return shipGateFix('review');
  // Otherwise one override of a large change would make every later round too large.
  const after = scope.base === undefined && (await commitAfter(situation, behind));
  return forPerson(
    after
      ? shipGateFix('review', '--base', after.slice(0, 12))
      : shipGateFix('override', '--reason', 'Too large to review'),
  );
}

import {
  asFlags,
  type Fix,
  forPerson,
  git,
  ShipGateError,
  shipGateFix,
  splitPaths,
} from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import { listCommits } from '../context/commits.ts';
import { splitDiff } from '../diff/parts.ts';
import {
  type History,
  hasLanded,
  inherit,
  lastOnBranch,
  lastOnContent,
  owedOverrides,
  settledDisputes,
} from '../history/history.ts';
import { checkLimits, type Halted } from '../history/limits.ts';
import type { Lineage } from '../history/lineage.ts';
import { type ApprovedPlan, requireApprovedPlan } from '../plan/plan-file.ts';
import { scanChange } from '../secrets/change.ts';
import type { Screened } from '../secrets/screen.ts';
import type { Subject } from '../subject/subject.ts';
import type { Question } from './call.ts';
import {
  type BaseChoice,
  type BaseRules,
  type ChosenBase,
  changedPaths,
  chooseBase,
  EMPTY_TREE,
  loadBase,
} from './change.ts';
import { codeQuestions } from './code-prompt.ts';
import { handedOver } from './handover.ts';
import { ANOTHER_ROUND, type Confirmation } from './person.ts';
import type { Session } from './session.ts';

const COMMITS_TOLD = 100;

export interface RoundScope extends BaseChoice {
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
  /** The config, with the `blockOn` that the change is judged by. */
  config: Config;
  mergeBase: string | undefined;
  /** The commit whose standards the change is judged by. */
  start: string | undefined;
  chosen: ChosenBase;
  lineage: Lineage;
  /** The files that differ from the last approval, else from the merge base. */
  work: string[];
  /** The files of the whole change, where the diff shows only the newest part of it. */
  wholeChange: string[] | undefined;
  questions: Question[];
  /** The bytes that the reviewer's copy gets in place of files with secrets. */
  masked: Map<string, Buffer>;
  focus: string | undefined;
  plan: ApprovedPlan | undefined;
  confirmations: Confirmation[];
}

/** Works out what to ask the reviewer. It writes nothing and calls nobody. */
export async function prepareRound(
  session: Session & BaseRules,
  subject: Subject,
  history: History,
  { standards, masked }: Screened,
  scope: RoundScope,
): Promise<Prepared | Halted> {
  const { repository, masks } = session;
  const own = session.rules.config;
  const config = { ...own, review: { ...own.review, blockOn: standards.blockOn } };
  const plan =
    scope.againstPlan === undefined ? undefined : requireApprovedPlan(session, scope.againstPlan);
  const chosen = await chooseBase({ ...session, standards }, history, subject, scope);
  const work = workOf(chosen);
  const lineage = inherit(history, chosen.round, work);
  const same = lastOnContent(history);
  const sameRound = same?.receipt.mergeBase === history.mergeBase ? same : undefined;
  const halted = scope.anotherRound
    ? undefined
    : checkLimits(lineage, sameRound, config.review.maxRounds);
  if (halted) return halted;

  const subjectFlags = asFlags({ commit: subject.identity.revision });
  if (chosen.diff.sections.length === 0) {
    const fix = scope.base
      ? shipGateFix('review', ...subjectFlags)
      : forPerson(shipGateFix('override', ...subjectFlags, '--reason', 'Nothing to review'));
    throw new ShipGateError(
      'nothing-to-review',
      'The diff is empty, so a reviewer would see nothing.',
      { fix },
    );
  }
  const whole =
    chosen.round && ((await loadBase(session, history, { base: chosen.since })) ?? EMPTY_TREE);
  const wholeChange =
    whole && chosen.since.kind === 'commit' ? changedPaths(whole.files, subject) : undefined;
  const parts = splitDiff(chosen.diff, config.review, smaller(history, scope, subjectFlags));
  // With `--full`, or after an override, the diff has files from before the change, which need masks too.
  const isScanned =
    chosen.round ||
    (chosen.base.kind === 'commit' ? chosen.base.commit : undefined) === standards.commit;
  const before = isScanned
    ? []
    : (await scanChange(repository, chosen.files, subject, { masks, ...standards })).masked;
  const since = chosen.since.kind === 'commit' ? chosen.since.commit : standards.commit;
  const focus = scope.focus && masks.prose(scope.focus);
  const questions = codeQuestions(parts, {
    subject,
    config,
    masks,
    base: chosen.base,
    since,
    guidelines: await standards.guidelinesFor(wholeChange ?? work),
    commits: since ? await listCommits(repository, since, subject.head, [`-${COMMITS_TOLD}`]) : [],
    wholeChange: wholeChange ?? (parts.length > 1 ? work : undefined),
    changedByBase: await changedByBase(session, history),
    earlier: lineage.earlier,
    settled: settledDisputes(history, wholeChange ?? work),
    handedOver: handedOver(repository, history),
    focus,
    plan: plan?.text,
  });
  const confirmations = [
    ...(scope.anotherRound ? [ANOTHER_ROUND] : []),
    ...(chosen.confirmation ? [chosen.confirmation] : []),
  ];
  return {
    kind: 'prepared',
    config,
    mergeBase: history.mergeBase,
    start: standards.commit,
    chosen,
    lineage,
    work,
    wholeChange,
    questions,
    masked: new Map([...before, ...masked]),
    focus,
    plan,
    confirmations,
  };
}

/** The files of a diff, and of the refused work that it builds on. */
export function workOf({ diff, round }: ChosenBase): string[] {
  const shown = diff.sections.flatMap(({ path, isConversion }) => (isConversion ? [] : path));
  return [...new Set([...shown, ...(round?.receipt.open().files ?? [])])];
}

/** The files that the merge base changed since the last round, if that round's work is still unmerged. */
async function changedByBase({ repository }: Session, history: History): Promise<string[]> {
  const { mergeBase } = history;
  const last = lastOnBranch(history)?.receipt;
  const before = last?.mergeBase;
  if (!mergeBase || !before || before === mergeBase || hasLanded(history, last)) return [];
  if (!(await repository.resolveCommit(before))) return [];
  return splitPaths(
    await git(repository, ['diff-tree', '-r', '-z', '--name-only', before, mergeBase]),
  );
}

/** The way on from a diff that is too large. */
function smaller(history: History, scope: RoundScope, subjectFlags: string[]): Fix {
  if (scope.full) return shipGateFix('review', ...subjectFlags);
  // A round reads what an override skipped. If that was too large, a person can start after it.
  const override = scope.base === undefined ? owedOverrides(history).at(-1)?.receipt : undefined;
  const exact = [...history.unmerged, ...history.merged].find(
    ({ tree }) => tree === override?.tree,
  );
  const after =
    exact?.commit ??
    (override && override.mergeBase !== history.mergeBase ? history.mergeBase : undefined);
  return forPerson(
    after
      ? shipGateFix('review', ...subjectFlags, '--base', after.slice(0, 12))
      : shipGateFix('override', ...subjectFlags, '--reason', 'Too large to review'),
  );
}

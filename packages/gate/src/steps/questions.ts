// What must hold of a commit's history. Each question reads only as much of it as it needs.
import { findMergeBase, makeFix, type Repository, ShipGateError } from '@ship-gate/core';
import type { Grounds } from '../decision/grounds.ts';
import { auditChain, chainFrom, chainFromApproved, lastStep, oneStep } from './chain.ts';
import { type Checkpoint, loadCheckpoint, saveCheckpoint } from './checkpoint.ts';
import { wasUndone } from './cover.ts';
import { type Evidence, isRefusedAt, withEvidence } from './evidence.ts';
import { firstParentLine, Graph, shallowEdges } from './graph.ts';
import { openReceipts, type Receipts } from './receipts.ts';
import { findStarts, type Join, type PastRules, pastRules } from './start.ts';
import type { FoundStep } from './step.ts';

/** A commit, and the rules to judge it by. */
export interface Asked extends Grounds {
  commit: string;
  receipts: Receipts;
  /** The target's, where it is the policy. */
  past?: PastRules;
  editedAgents?: readonly string[];
}

export function asking(grounds: Grounds, commit: string): Asked {
  const { repository, rules, store } = grounds;
  const past = rules.policy && pastRules(repository, rules.policy.commit);
  // What someone approved or refused before they left still counts in an audit.
  const isSigner = async (key: string): Promise<boolean> =>
    rules.trusted.includes(key) || (await past?.hasListed(key)) === true;
  return { ...grounds, commit, past, receipts: openReceipts(store, commit, isSigner) };
}

/** What the history of a commit shows. */
export type ChainVerdict =
  | { kind: 'chain'; steps: FoundStep[] }
  /** No chain leads to it from `base`, so a review has to start there. */
  | { kind: 'no-chain'; base?: string }
  /** Its change has landed, and the target has undone it on the way to `tip`. */
  | { kind: 'spent'; tip: string }
  | { kind: 'debts'; debts: Debt[] }
  /** With it as the target's tip, the audit would no longer start at `start`. */
  | { kind: 'moves-start'; start: string; tip: string }
  /** History has no say, and the content must match an approval. */
  | { kind: 'match' };

export interface Debt extends FoundStep {
  /** Whether it starts at a commit of the target's line. */
  startsOnTarget: boolean;
  isRefused: boolean;
  /** Whether its content has an approval, which does not cover it. */
  hasApproval: boolean;
}

/** With no policy and no audit. */
export async function askLocally(asked: Asked, target: string | undefined): Promise<ChainVerdict> {
  const { repository, commit } = asked;
  const mergeBase = target && (await findMergeBase(repository, commit, target));
  const graph = new Graph(repository, [commit], target);
  await graph.reach(mergeBase ?? commit);
  return inGraph(asked, graph, (evidence) => chainFromApproved(evidence, mergeBase, commit));
}

/** Of a commit that the policy holds, with no audit. */
export async function askOfLastStep(asked: Asked, target: string): Promise<ChainVerdict> {
  const { repository, commit } = asked;
  const graph = new Graph(repository, [commit], target);
  await graph.reach(commit);
  return inGraph(asked, graph, (evidence) => lastStep({ ...evidence, landedOn: target }, commit));
}

/** Of a commit that the target lacks. After a criss-cross it has several merge bases, and each counts. */
export async function askOfChange(
  asked: Asked,
  target: string,
  mergeBases: readonly string[],
): Promise<ChainVerdict> {
  const { repository, commit } = asked;
  const graph = new Graph(repository, [commit, target], target);
  if (mergeBases.length === 0 && graph.edges.size > 0) return askWithoutHistory(asked, target);
  let verdict: ChainVerdict = { kind: 'match' };
  for (const base of mergeBases) {
    if (await graph.isCutAfter(base)) return askWithoutHistory(asked, target);
    await graph.reach(base);
    let isSpent = false;
    verdict = await inGraph(asked, graph, async (evidence) => {
      const steps = await chainFrom(evidence, base, commit);
      for (const step of base === target ? [] : (steps ?? []))
        isSpent ||= await wasUndone(evidence, step, target);
      return steps;
    });
    if (isSpent) return { kind: 'spent', tip: target };
    if (verdict.kind !== 'chain') return { kind: 'no-chain', base };
  }
  return verdict;
}

/** Where a shallow clone hides the merge base, only a step from the target's own tip can be told. */
async function askWithoutHistory(asked: Asked, target: string): Promise<ChainVerdict> {
  const verdict = await askOfForcedPush(asked, target, target);
  if (verdict.kind === 'chain') return verdict;
  throw tooShallow();
}

/** Of a commit that is forced over `replaced`. */
export async function askOfForcedPush(
  asked: Asked,
  target: string,
  replaced: string,
): Promise<ChainVerdict> {
  const { repository, commit } = asked;
  const graph = new Graph(repository, [commit, replaced], target);
  for (const tip of [commit, replaced]) await graph.reach(tip);
  const verdict = await inGraph(asked, graph, (evidence) => oneStep(evidence, replaced, commit));
  return verdict.kind === 'chain' ? verdict : { kind: 'no-chain', base: replaced };
}

/** Of a commit that is released under an audit. */
export async function askFromStart(asked: Asked, target: string): Promise<ChainVerdict> {
  const checkpoint = await loadCheckpoint(asked);
  const resumed =
    checkpoint && checkpoint.commit !== asked.commit && (await askFrom(asked, target, checkpoint));
  if (resumed && resumed.kind === 'chain') return resumed;

  const starts = await auditStarts(asked);
  const verdicts: ChainVerdict[] = [];
  for (const start of starts) {
    const origin = { start, target, commit: start, trees: [] };
    verdicts.push(await askFrom(asked, target, origin, starts.length === 1));
  }
  const ofKind = (wanted: ChainVerdict['kind']) => verdicts.find(({ kind }) => kind === wanted);
  return ofKind('debts') ?? ofKind('match') ?? ofKind('chain') ?? { kind: 'match' };
}

/** @param mayNote Whether a chain from this start is all that it takes, and so makes a checkpoint. */
async function askFrom(
  asked: Asked,
  target: string,
  { start, target: then, commit: origin, trees: known }: Checkpoint,
  mayNote = true,
): Promise<ChainVerdict> {
  const judge = async (evidence: Evidence, steps: FoundStep[]): Promise<ChainVerdict> => {
    // A refused revert counts again once a forced push has dropped the commit that it would undo.
    if (!evidence.graph.isOnLine(then)) return { kind: 'match' };
    const debts = await findDebts(evidence, steps);
    if (debts.length > 0) return { kind: 'debts', debts };
    const settled = steps.slice(0, -1);
    const last = settled.at(-1)?.to;
    if (mayNote && last && evidence.graph.isOnLine(last)) {
      const trees = new Set(known);
      for (const { from, to, record } of settled) {
        for (const commit of evidence.graph.between(from, to))
          trees.add(await evidence.contents.treeOf(commit));
        if (record) trees.add(record.receipt.tree);
      }
      await saveCheckpoint(asked, { start, target, commit: last, trees: [...trees] });
    }
    return { kind: 'chain', steps: steps.slice(-1) };
  };
  return (await withAudit(asked, target, { origin, start }, judge)) ?? { kind: 'match' };
}

/** Gives `use` the steps from `origin`. Undefined where the commit does not descend from it. */
export async function withAudit<Value>(
  asked: Asked,
  target: string,
  ends: { origin: string; start?: string; mayBeOffLine?: boolean },
  use: (evidence: Evidence, steps: FoundStep[]) => Promise<Value>,
): Promise<Value | undefined> {
  const { repository, commit, rules, receipts, past } = asked;
  const { origin } = ends;
  const graph = new Graph(repository, [commit], target);
  const descends = await graph.reach(origin);
  if (graph.isCut || (descends && (await graph.isCutAfter(origin)))) throw tooShallow();
  // A checkpoint that has left the line, as after a forced push, is of another history.
  const mayStart = graph.isOnLine(origin) || origin === ends.start || ends.mayBeOffLine;
  if (!descends || !mayStart) return undefined;
  const rulesAt = async (then: string) => past?.at(graph, then);
  const given = { repository, graph, rules, rulesAt, receipts, landedOn: target };
  return withEvidence(given, async (evidence) => {
    const steps = await auditChain(evidence, ends, commit);
    if (graph.isCut && steps.some(({ cover }) => cover === 'debt')) throw tooShallow();
    return use(evidence, steps);
  });
}

/**
 * Where the target's audit starts. A pull request that turns the audit on gives the same merge as an
 * older branch that takes in the audited target. Only in the first did a review cover what it brings.
 */
export async function auditStarts(asked: Asked): Promise<string[]> {
  const { repository, past } = asked;
  const isReviewed = async ({ commit, from, rules }: Join): Promise<boolean> => {
    const verdict = await askOfChange({ ...asked, commit, rules }, from, [from]);
    return verdict.kind === 'chain' && verdict.steps.some(({ record }) => record);
  };
  const starts = past ? await findStarts(repository, past, isReviewed) : [];
  requireHistoryBehind(repository, starts);
  return starts;
}

/** Of a commit that may take the place of an audited `tip`. Undefined where the start stays. */
export async function askOfStart(
  { repository, commit }: Asked,
  tip: string,
): Promise<ChainVerdict | undefined> {
  const [, firstParent] = (await firstParentLine(repository, commit, `^${tip}`)).at(-1) ?? [];
  if (firstParent === tip) return undefined;
  // The commits that turned the audit on, behind any merge that brought it to the line.
  const firstStarts = (one: string): Promise<string[]> =>
    findStarts(repository, pastRules(repository, one), ({ isStart }) => !isStart);
  const [before, after] = await Promise.all([firstStarts(tip), firstStarts(commit)]);
  const start = before.find((one) => !after.includes(one));
  if (!start) return undefined;
  requireHistoryBehind(repository, [...before, ...after]);
  return { kind: 'moves-start', start, tip };
}

/** The oldest commit of a shallow clone seems to add every file, and so to turn the audit on. */
function requireHistoryBehind(repository: Repository, starts: readonly string[]): void {
  const edges = shallowEdges(repository);
  if (starts.some((start) => edges.has(start))) throw tooShallow();
}

export async function findDebts(evidence: Evidence, steps: FoundStep[]): Promise<Debt[]> {
  const { graph, contents, receipts } = evidence;
  const debts: Debt[] = [];
  for (const step of steps.filter(({ cover }) => cover === 'debt')) {
    const onTree = await receipts.onTree(await contents.treeOf(step.to));
    debts.push({
      ...step,
      startsOnTarget: graph.isOnLine(step.from),
      isRefused: await isRefusedAt(evidence, step.to),
      hasApproval: onTree.some(({ receipt }) => receipt.outcome === 'approved'),
    });
  }
  return debts;
}

async function inGraph(
  asked: Asked,
  graph: Graph,
  find: (evidence: Evidence) => Promise<FoundStep[] | undefined>,
): Promise<ChainVerdict> {
  const { repository, rules, editedAgents, receipts } = asked;
  const steps = await withEvidence({ repository, graph, rules, editedAgents, receipts }, find);
  if (!steps && graph.isCut) throw tooShallow();
  return steps ? { kind: 'chain', steps } : { kind: 'no-chain' };
}

function tooShallow(): ShipGateError {
  return new ShipGateError(
    'shallow-clone',
    'This clone is shallow, and lacks the history that shows whether this was reviewed.',
    { fix: makeFix([['git', 'fetch', '--unshallow']]) },
  );
}

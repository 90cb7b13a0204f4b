// Where the target's audit starts, and the configs that the target has had.
import type { Repository } from '@ship-gate/core';
import { CONFIG_FILE } from '../config/config.ts';
import { loadReadableConfig } from '../config/load-config.ts';
import { type Rules, rulesOfPolicy } from '../decision/rules.ts';
import { Graph, gitIds } from './graph.ts';
import { once } from './once.ts';

const CONFIG_PATH = ['--', `:(top)${CONFIG_FILE}`];

/** The configs on the first-parent line of `tip`. */
export interface PastRules {
  tip: string;
  /** The commits of the line that change the config, newest first. */
  edits(): Promise<string[]>;
  /** The rules of any commit. Undefined where its config cannot be read. */
  of(commit: string): Promise<Rules | undefined>;
  /** The same for a commit of the line. It reads the config once for each edit, not each commit. */
  at(graph: Graph, commit: string): Promise<Rules | undefined>;
  /** Whether any config of the line lists a key. */
  hasListed(key: string): Promise<boolean>;
}

/** A commit of the line that takes in audited commits which do not descend from the line's start. */
export interface Join {
  commit: string;
  isStart: boolean;
  /** Its first parent. */
  from: string;
  /** The rules that a review of it has to meet. */
  rules: Rules;
}

export function pastRules(repository: Repository, tip: string): PastRules {
  const editsOf = once((commit) =>
    gitIds(repository, ['rev-list', '--first-parent', commit, ...CONFIG_PATH]),
  );
  const edits = () => editsOf(tip);
  // A typo that was mended long ago must not shut the gate for good.
  const of = once(async (commit) => {
    const config = await loadReadableConfig(repository, commit);
    return config && rulesOfPolicy(config, { revision: commit, commit });
  });
  return {
    tip,
    edits,
    of,
    async at(graph, commit) {
      const edit = (await edits()).find((other) => graph.depthOf(other) >= graph.depthOf(commit));
      return edit === undefined ? undefined : of(edit);
    },
    async hasListed(key) {
      for (const edit of await edits()) if ((await of(edit))?.trusted.includes(key)) return true;
      return false;
    },
  };
}

/**
 * The commits from each of which a chain has to lead. As a rule that is one: the first of the line
 * whose config says `audit: true`. But whoever makes a merge chooses its first parent, and so the
 * line. A join that is not `isSettled` therefore keeps the starts of the history that it takes in.
 */
export async function findStarts(
  repository: Repository,
  past: PastRules,
  isSettled: (join: Join) => boolean | Promise<boolean>,
): Promise<string[]> {
  const start = await firstAudited(past);
  if (!start) return [];
  const starts = new Set([start]);
  for (const [commit, taken] of await takenIn(repository, past, start)) {
    const [from = ''] = await gitIds(repository, ['rev-parse', `${commit}^@`]);
    const newest = await gitIds(repository, ['merge-base', '--independent', ...taken]);
    // The pull request that turns the audit on is the first to name the signers.
    const isStart = commit === start;
    const rules = await past.of(isStart ? (taken[0] ?? '') : from);
    if (rules && (await isSettled({ commit, isStart, from, rules }))) continue;
    starts.delete(commit);
    for (const tip of newest) {
      for (const other of await findStarts(repository, pastRules(repository, tip), isSettled))
        starts.add(other);
    }
  }
  return [...starts];
}

async function firstAudited(past: PastRules): Promise<string | undefined> {
  for (const edit of (await past.edits()).toReversed())
    if ((await past.of(edit))?.config.audit) return edit;
  return undefined;
}

/** For each join, the commits that it takes in and that edit an audited config, newest first. */
async function takenIn(
  repository: Repository,
  past: PastRules,
  start: string,
): Promise<Map<string, string[]>> {
  const args = ['rev-list', '--full-history', '--topo-order', past.tip, ...CONFIG_PATH];
  const onLine = await past.edits();
  const offLine = (await gitIds(repository, args)).filter((edit) => !onLine.includes(edit));
  const graph = new Graph(repository, [past.tip], past.tip);
  const joins = new Map<string, string[]>();
  for (const edit of offLine) {
    await graph.reach(start);
    if (graph.isAncestor(start, edit) || !(await past.of(edit))?.config.audit) continue;
    // The graph ends at the start, so what it lacks lies behind that.
    const join = graph.landingOf(edit) ?? start;
    joins.set(join, [...(joins.get(join) ?? []), edit]);
  }
  return joins;
}

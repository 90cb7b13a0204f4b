// What commits hold, and how they differ. Git is asked about all of a graph's commits at once.
import {
  aiCodeDigest,
  git,
  identifyCommit,
  isAiCode,
  pathFromBytes,
  type Repository,
  treeObjectId,
  withoutRecords,
} from '@ship-gate/core';
import type { Graph } from './graph.ts';
import type { StepContent } from './step.ts';

/** The paths that differ, each with its `MODE ID` before and after. Notes and records are left out. */
export type Changes = Map<string, { before: string; after: string }>;

const RAW_ENTRY = /([0-9a-f]+)\0|:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/gy;
export const RAW_DIFF = ['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=none'];

export class Contents {
  /** The bytes of each tree that no commit has, because `.ai/` was taken out of it. */
  readonly madeTrees = new Map<string, Buffer>();
  #trees = new Map<string, string>();
  #byTree = new Map<string, string[]>();
  #aiCode = new Map<string, string>();
  #ofCommit = new Map<string, Changes>();
  readonly #repository: Repository;
  readonly #graph: Graph;

  constructor(repository: Repository, graph: Graph) {
    this.#repository = repository;
    this.#graph = graph;
  }

  async of(commit: string): Promise<StepContent> {
    const tree = await this.treeOf(commit);
    const hasFolder = tree !== this.#graph.commits.get(commit)?.root;
    const aiCode = this.#aiCode.get(commit) ?? (hasFolder ? await this.#readAiCode(commit) : '');
    this.#aiCode.set(commit, aiCode);
    return { tree, aiCode };
  }

  async treeOf(commit: string): Promise<string> {
    await this.#readTrees();
    const tree = this.#trees.get(commit);
    if (tree === undefined) throw new Error(`The commit ${commit} has not been reached.`);
    return tree;
  }

  async trees(): Promise<string[]> {
    await this.#readTrees();
    return [...this.#byTree.keys()];
  }

  async commitsWith(tree: string): Promise<string[]> {
    await this.#readTrees();
    return this.#byTree.get(tree) ?? [];
  }

  /** What a commit changes from its first parent. */
  async changesOf(commit: string): Promise<Changes> {
    if (!this.#ofCommit.has(commit)) {
      const unread = [...this.#graph.commits].filter(([id]) => !this.#ofCommit.has(id));
      await this.#diff(
        unread.map(([id, { parents }]) => [id, ...parents.slice(0, 1)]),
        this.#ofCommit,
      );
    }
    return this.#ofCommit.get(commit) ?? new Map();
  }

  async changedPaths(from: string, to: string): Promise<string[]> {
    return [...(await this.changes(from, to)).keys()];
  }

  /** Where first parents lead from `to` back to `from`, this adds up their changes and starts no git. */
  async changes(from: string, to: string): Promise<Changes> {
    const way = [];
    let commit: string | undefined = to;
    for (; commit !== from; commit = this.#graph.parentsOf(commit)[0]) {
      if (commit === undefined || this.#graph.depthOf(commit) > this.#graph.depthOf(from))
        return (await this.#diff([[to, from]], new Map())).get(to) ?? new Map();
      way.push(commit);
    }
    const sum: Changes = new Map();
    for (const later of way.reverse()) {
      for (const [path, { before, after }] of await this.changesOf(later)) {
        const first = sum.get(path)?.before ?? before;
        if (first === after) sum.delete(path);
        else sum.set(path, { before: first, after });
      }
    }
    return sum;
  }

  // With committed records every commit changes `.ai/`, but hardly any changes the code in there.
  async #readAiCode(commit: string): Promise<string> {
    const [parent = ''] = this.#graph.parentsOf(commit);
    if (
      this.#graph.commits.has(parent) &&
      ![...(await this.changesOf(commit)).keys()].some(isAiCode)
    )
      return (await this.of(parent)).aiCode;
    return aiCodeDigest((await identifyCommit(this.#repository, commit)).aiCode);
  }

  async #readTrees(): Promise<void> {
    if (this.#trees.size === this.#graph.commits.size) return;
    const { objectFormat } = this.#repository;
    const unread = [...this.#graph.commits].filter(([id]) => !this.#trees.has(id));
    const roots = unread.map(([, { root }]) => root);
    const bodies = await this.#repository.readBlobs(roots);
    for (const [at, [commit, { root }]] of unread.entries()) {
      const whole = bodies[at] ?? Buffer.alloc(0);
      const kept = withoutRecords(whole, objectFormat);
      const tree = kept.length === whole.length ? root : treeObjectId(kept, objectFormat);
      if (tree !== root) this.madeTrees.set(tree, kept);
      this.#trees.set(commit, tree);
      this.#byTree.set(tree, [...(this.#byTree.get(tree) ?? []), commit]);
    }
  }

  /** Each pair is a commit, and the one to compare it with. */
  async #diff(pairs: string[][], into: Map<string, Changes>): Promise<Map<string, Changes>> {
    const input = pairs.map((pair) => `${pair.join(' ')}\n`).join('');
    const output = await git(this.#repository, [...RAW_DIFF, '--stdin', '--always'], { input });
    for (const [commit = ''] of pairs) into.set(commit, new Map());
    for (const [commit, changes] of parseChanges(output)) into.set(commit, changes);
    return into;
  }
}

/** The output of `RAW_DIFF`, by the commit that heads each part. That of two trees is under `''`. */
export function parseChanges(output: Buffer): Map<string, Changes> {
  let changes: Changes = new Map();
  const parts = new Map([['', changes]]);
  const entries = pathFromBytes(output).matchAll(RAW_ENTRY);
  for (const [, commit, oldMode, newMode, oldId, newId, path = ''] of entries) {
    if (commit) {
      changes = new Map();
      parts.set(commit, changes);
    } else if (!path.startsWith('.ai/') || isAiCode(path)) {
      changes.set(path, { before: `${oldMode} ${oldId}`, after: `${newMode} ${newId}` });
    }
  }
  return parts;
}

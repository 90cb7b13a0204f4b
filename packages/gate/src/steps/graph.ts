// The commits behind a tip, and where each stands on the target's first-parent line.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type GitOptions, git, type Repository } from '@ship-gate/core';

/** The commits that one rebased step may span. */
export const MAX_SPAN = 100;

interface Commit {
  parents: string[];
  root: string;
  depth: number;
}

/** It is read from the newest commit back, and only as far as `reach` has asked. */
export class Graph {
  /** The target's first-parent line, newest first. */
  line: string[] = [];
  /** Set once a shallow clone has lacked a commit that might have changed an answer. */
  isCut = false;
  readonly commits = new Map<string, Commit>();
  /** The commits whose parents a shallow clone lacks. */
  readonly edges: ReadonlySet<string>;
  #depths = new Map<string, number>();
  #absent = new Set<string>();
  readonly #repository: Repository;
  readonly #tips: string[];
  readonly #target: string | undefined;

  constructor(repository: Repository, tips: string[], target: string | undefined) {
    this.#repository = repository;
    this.#tips = tips;
    this.#target = target;
    this.edges = shallowEdges(repository);
  }

  /** Reads all that came after `floor`. False if that commit is not behind a tip. */
  async reach(floor: string): Promise<boolean> {
    if (this.commits.has(floor) || this.#absent.has(floor)) return this.commits.has(floor);
    const list = (...args: string[]) => ['rev-list', ...args, `^${floor}^@`, '--'];
    if (await this.#repository.resolveCommit(floor)) {
      const [listed, line] = await Promise.all([
        git(this.#repository, list('--topo-order', '--reverse', '--format=%T %P', ...this.#tips)),
        this.#target ? gitIds(this.#repository, list('--first-parent', this.#target)) : [],
      ]);
      this.#add(String(listed), line);
    }
    if (this.commits.has(floor)) return true;
    this.#absent.add(floor);
    this.isCut ||= this.edges.size > 0;
    return false;
  }

  /** Reads as far back as one step to `commit` could start, and notes where that is cut off. */
  async reachSpan(commit: string): Promise<void> {
    this.isCut ||= this.edges.has(commit);
    const rows = await firstParentLine(this.#repository, `--max-count=${MAX_SPAN}`, commit);
    // It stops at a merge: a rebase makes none, and a hundred merges may hold thousands of commits.
    const [last = commit, parent = last] =
      rows.find(({ length }) => length !== 2) ?? rows.at(-1) ?? [];
    await this.reach(parent);
  }

  parentsOf(commit: string): string[] {
    return this.commits.get(commit)?.parents ?? [];
  }

  /** The index in `line` of the newest commit that `commit` is or contains. */
  depthOf(commit: string): number {
    return this.#depths.get(commit) ?? this.commits.get(commit)?.depth ?? Number.POSITIVE_INFINITY;
  }

  isOnLine(commit: string): boolean {
    return this.#depths.has(commit);
  }

  /** Whether `older`, which has been reached, is `newer` or an ancestor of it. */
  isAncestor(older: string, newer: string): boolean {
    const depth = this.depthOf(older);
    if (this.isOnLine(older)) return this.depthOf(newer) <= depth;
    const behind = new Set([newer]);
    for (const commit of behind) {
      if (commit === older) return true;
      if (this.depthOf(commit) > depth) continue;
      for (const parent of this.parentsOf(commit)) behind.add(parent);
    }
    return false;
  }

  /** The commits that `to` has and `from` lacks, newest first. */
  between(from: string, to: string): string[] {
    const found = new Set([to]);
    for (const commit of found) {
      for (const parent of this.parentsOf(commit)) {
        if (this.commits.has(parent) && !this.isAncestor(parent, from)) found.add(parent);
      }
    }
    return [...found];
  }

  /** The commits of the line that `to` has and `from` lacks, oldest first. */
  onLine(from: string, to: string): string[] {
    return this.line.slice(this.depthOf(to), this.depthOf(from)).reverse();
  }

  /** The oldest commit of the line that is or contains `commit`. */
  landingOf(commit: string): string | undefined {
    if (!this.commits.has(commit)) return undefined;
    return this.line
      .slice(0, this.depthOf(commit) + 1)
      .findLast((later) => this.commits.has(later) && this.isAncestor(commit, later));
  }

  /** The commit that the target stood at just before it took in `commit`. */
  beforeLanding(commit: string): string | undefined {
    const landing = this.landingOf(commit);
    return landing && this.parentsOf(landing)[0];
  }

  /** Whether a shallow clone hides some of what came after `commit`, and notes it if so. */
  async isCutAfter(commit: string): Promise<boolean> {
    if (this.edges.size === 0) return false;
    const tips = [...this.#tips, ...(this.#target ? [this.#target] : [])];
    const later = await gitIds(this.#repository, ['rev-list', ...tips, `^${commit}`, '--']);
    const isCut = later.some((id) => this.edges.has(id));
    this.isCut ||= isCut;
    return isCut;
  }

  // `listed` has each parent before its children, so a parent's depth is known when it is needed.
  #add(listed: string, line: string[]): void {
    if (line.length > this.line.length) {
      this.line = line;
      this.#depths = new Map(line.map((commit, depth) => [commit, depth]));
    }
    for (const [, id = '', root = '', rest = ''] of listed.matchAll(
      /^commit (\w+)\n(\w+) (.*)/gm,
    )) {
      const parents = rest.split(' ').filter(Boolean);
      const depth = Math.min(...parents.map((parent) => this.depthOf(parent)));
      this.commits.set(id, { parents, root, depth });
    }
  }
}

export function shallowEdges({ commonDir }: Repository): Set<string> {
  const file = join(commonDir, 'shallow');
  return new Set(existsSync(file) ? readFileSync(file, 'utf8').match(/\w+/g) : []);
}

/** The object ids that a git command prints. */
export async function gitIds(
  repository: Repository,
  args: string[],
  options?: GitOptions,
): Promise<string[]> {
  const output = await repository.recall(`${args} ${options?.input}`, () =>
    git(repository, args, options),
  );
  return String(output).match(/\w+/g) ?? [];
}

/** Each commit of a first-parent line, followed by its parents. The newest comes first. */
export async function firstParentLine(repository: Repository, ...range: string[]) {
  const output = await git(repository, ['rev-list', '--first-parent', '--parents', ...range, '--']);
  return String(output)
    .trim()
    .split('\n')
    .map((row) => row.split(' '));
}

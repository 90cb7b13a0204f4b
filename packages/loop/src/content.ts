import { resolve } from 'node:path';
import {
  type Change,
  captureTree,
  diffSnapshots,
  type Repository,
  type Snapshot,
  snapshotCommit,
  snapshotWorkingTree,
} from '@ship-gate/core';
import { sha256OfFile } from '@ship-gate/gate/files';
import type { Content } from './ledger/entry.ts';

/** The content, with the files behind its fingerprint. */
export interface ContentReading {
  content: Content;
  snapshot: Pick<Snapshot, 'entries'>;
}

/** Hashes the code and the watched results. Every byte is read. */
export async function readContent(
  repository: Repository,
  watch: readonly string[],
): Promise<ContentReading> {
  const snapshot = await snapshotWorkingTree(repository);
  const results: [string, string][] = [];
  for (const path of await findWatched(repository, watch)) {
    const digest = await sha256OfFile(resolve(repository.root, path), repository.signal);
    // A calculation may have removed it meanwhile.
    if (digest) results.push([path, digest]);
  }
  const content = { fingerprint: snapshot.fingerprint, results: Object.fromEntries(results) };
  return { content, snapshot };
}

export function isSameContent(a: Content, b: Content): boolean {
  return a.fingerprint === b.fingerprint && changedResults(a.results, b.results).length === 0;
}

export function changedResults(before: Content['results'], after: Content['results']): string[] {
  return Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
}

/** The code and the results that differ between two readings. */
export function changedFiles(before: ContentReading, after: ContentReading): string[] {
  const code = diffSnapshots(before.snapshot, after.snapshot).map(({ path }) => path);
  return [...new Set([...code, ...changedResults(before.content.results, after.content.results)])];
}

/** The globs that match no file. */
export async function unmatched(
  repository: Repository,
  watch: readonly string[],
): Promise<string[]> {
  const globs = watch.filter((glob) => !glob.startsWith('!'));
  const found = await Promise.all(globs.map((glob) => findWatched(repository, [glob])));
  return globs.filter((_, index) => found[index]?.length === 0);
}

/** What `git add -A` would change in the commit `head`, less `.ai/`. */
export async function changesSince(
  repository: Repository,
  head: string | undefined,
): Promise<Change[]> {
  const before = head ? await snapshotCommit(repository, head) : { entries: [] };
  return diffSnapshots(before, await captureTree(repository));
}

export async function findWatched(
  { root }: Repository,
  globs: readonly string[],
): Promise<string[]> {
  if (globs.length === 0) return [];
  const { glob } = await import('tinyglobby');
  // The run itself writes in these two.
  const ignore = ['**/.git/**', '.ai/**'];
  return (await glob(globs, { cwd: root, dot: true, ignore })).sort();
}

import { join } from 'node:path';
import { type Entry, identifyCommit, type Repository, snapshotCommit } from '@ship-gate/core';
import * as v from 'valibot';
import { parseJson } from '../files/json.ts';
import { MEGABYTE, readText } from '../files/text.ts';
import { privateFolder, writeAtomically } from '../files/write.ts';
import type { Heading } from './receipt.ts';

/** The files of reviewed content, as they were on disk and as git would store them. */
export interface Views {
  disk: readonly Entry[];
  git: readonly Entry[];
}

const Entries = v.array(
  v.object({
    path: v.string(),
    mode: v.picklist(['100644', '100755', '120000', '160000']),
    id: v.string(),
    fingerprint: v.optional(v.string()),
  }),
);
const Stored = v.object({ disk: Entries, git: v.optional(Entries) });

/** The folder of one reviewed working tree: `entries.json`, and `objects` that git's store lacks. */
export function snapshotFolder(
  repository: Repository,
  { fingerprint, tree = '', aiCode }: Pick<Heading, 'fingerprint' | 'tree' | 'aiCode'>,
): string {
  const parts = [fingerprint, tree, aiCode?.disk, aiCode?.git].flatMap(
    (id) => id?.slice(0, 20) || [],
  );
  return privateFolder(repository, 'snapshots', parts.join('-'));
}

/** The files that a receipt is about, if they are still at hand. Losing them never changes a verdict. */
export async function loadViews(
  repository: Repository,
  receipt: Heading,
): Promise<Views | undefined> {
  if (receipt.commit) {
    const commit = await repository.resolveCommit(receipt.commit);
    return commit === undefined ? undefined : commitViews(repository, commit);
  }
  const file = join(snapshotFolder(repository, receipt), 'entries.json');
  return repository.recall(`views ${file}`, async () => readViews(file));
}

function readViews(file: string): Views | undefined {
  try {
    const stored = parseJson(Stored, readText(file, 500 * MEGABYTE) ?? '');
    return stored && { disk: stored.disk, git: stored.git ?? stored.disk };
  } catch {
    return undefined;
  }
}

type CommitViews = Views & { fingerprint: string; tree: string };

/** For a base, which is asked for again and again. Listing a large commit takes a while. */
export function commitViews(repository: Repository, commit: string): Promise<CommitViews> {
  return repository.recall(`views ${commit}`, () => readCommitViews(repository, commit));
}

/** A commit has no disk, so its two views are one. */
export async function readCommitViews(
  repository: Repository,
  commit: string,
): Promise<CommitViews> {
  const [snapshot, { tree, aiCode }] = await Promise.all([
    snapshotCommit(repository, commit),
    identifyCommit(repository, commit),
  ]);
  const entries = withAiCode(snapshot.entries, aiCode);
  return { fingerprint: snapshot.fingerprint, tree, disk: entries, git: entries };
}

export function withAiCode(entries: readonly Entry[], aiCode: readonly Entry[]): readonly Entry[] {
  if (aiCode.length === 0) return entries;
  const at = entries.findIndex(({ path }) => path > '.ai/');
  return entries.toSpliced(at < 0 ? entries.length : at, 0, ...aiCode);
}

export function writeViews(folder: string, { disk, git }: Views): Promise<void> {
  const stored = git === disk ? { disk } : { disk, git };
  return writeAtomically(join(folder, 'entries.json'), JSON.stringify(stored));
}

import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import {
  aiCodeDigest,
  captureTree,
  diffSnapshots,
  git,
  type Repository,
  readAiCode,
  requireCommit,
  type Snapshot,
  snapshotWorkingTree,
} from '@ship-gate/core';
import type { Identity } from '@ship-gate/gate/decision';
import {
  commitViews,
  snapshotFolder,
  type Views,
  withAiCode,
  writeViews,
} from '@ship-gate/gate/records';
import { newFolder } from '../store/folders.ts';

/** One end of a diff. */
export interface Side {
  views: Views;
  /** A folder with the blobs that git's own store lacks. */
  objects?: string;
}

/** The content under review, as it was at one moment: the working tree, or a commit. */
export interface Subject extends Side {
  fingerprint: string;
  tree: string;
  aiCode: { disk: string; git: string };
  /** Set where the subject is a commit. */
  commit?: string;
  /** That commit, or the one that the working tree stands on. */
  head: string | undefined;
  /** Git's name for the linked worktree, where the subject has no branch to be known by. */
  worktree: string | undefined;
  /** How the gate knows it. */
  identity: Identity;
  /** Keeps it for later diffs and messages. Call it last: it moves `objects`. */
  keep: () => Promise<void>;
}

/** Which content is meant, before any of it is read. */
export interface SubjectName {
  commit?: string;
  /** What a fix calls that commit. */
  revision?: string;
  /** The branch that it is the work of. */
  branch: string | undefined;
}

/** The working tree or, with `typed`, that commit. */
export async function nameSubject(
  repository: Repository,
  typed: string | undefined,
): Promise<SubjectName> {
  const current = await repository.currentBranch();
  if (typed === undefined) return { branch: current };
  const commit = await requireCommit(repository, typed);
  const ask = async (...args: string[]): Promise<string[]> =>
    String(await git(repository, args, { okExitCodes: [1, 128] }))
      .split('\n')
      .filter(Boolean);
  const [[ref], tips] = await Promise.all([
    typed.startsWith('-')
      ? []
      : ask('rev-parse', '--verify', '--quiet', '--symbolic-full-name', typed),
    ask('for-each-ref', '--format=%(refname)', '--points-at', commit, 'refs/heads'),
  ]);
  const tip = [ref, `refs/heads/${current}`, ...tips].find((name) => name && tips.includes(name));
  return { commit, revision: typed, branch: tip?.slice('refs/heads/'.length) };
}

/** Gives `work` the subject. Unless it is kept, nothing of it remains. */
export async function withSubject<Value>(
  repository: Repository,
  name: SubjectName,
  work: (subject: Subject) => Promise<Value>,
): Promise<Value> {
  if (name.commit) return work(await readCommit(repository, name.commit, name));
  const folder = await newFolder(repository, 'snapshots');
  try {
    return await work(await readWorkingTree(repository, name, folder));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The covered files on disk. `entries` has the code in `.ai/` too, and `aiCode` only that. */
export interface Disk extends Snapshot {
  aiCode: Views['disk'];
}

/** Every byte is read. */
export async function readDisk(repository: Repository): Promise<Disk> {
  const [snapshot, aiCode] = await Promise.all([
    snapshotWorkingTree(repository),
    readAiCode(repository),
  ]);
  const { fingerprint, rawTree } = snapshot;
  return {
    fingerprint,
    rawTree,
    aiCode,
    // Most readings only confirm a fingerprint, and need no path decoded.
    get entries() {
      return withAiCode(snapshot.entries, aiCode);
    },
  };
}

async function readCommit(
  repository: Repository,
  commit: string,
  { branch, revision }: SubjectName,
): Promise<Subject> {
  const { fingerprint, tree, ...views } = await commitViews(repository, commit);
  const aiCode = aiCodeDigest(views.git);
  return {
    fingerprint,
    tree,
    aiCode: { disk: aiCode, git: aiCode },
    views,
    commit,
    head: commit,
    worktree: worktreeOf(repository, branch),
    identity: { fingerprint, tree, aiCode, branch, revision },
    keep: async () => {},
  };
}

async function readWorkingTree(
  repository: Repository,
  { branch }: SubjectName,
  folder: string,
): Promise<Subject> {
  const objects = join(folder, 'objects');
  await mkdir(objects);
  const [onDisk, head] = await Promise.all([
    readDisk(repository),
    repository.resolveCommit('HEAD'),
  ]);
  const { fingerprint, rawTree, entries: disk } = onDisk;
  const inGit = await captureTree(repository, {
    objects,
    aiCode: onDisk.aiCode.map(({ path }) => path),
  });
  const views = {
    disk,
    git: diffSnapshots(inGit, { entries: disk }).length === 0 ? disk : inGit.entries,
  };
  const aiCode = { disk: aiCodeDigest(disk), git: aiCodeDigest(views.git) };
  const content = { fingerprint, tree: inGit.id, aiCode };
  return {
    ...content,
    views,
    objects,
    head,
    worktree: worktreeOf(repository, branch),
    identity: { fingerprint, tree: rawTree, aiCode: aiCode.disk, branch },
    async keep() {
      const kept = snapshotFolder(repository, content);
      await writeViews(folder, views);
      await rm(kept, { recursive: true, force: true });
      await rename(folder, kept);
    },
  };
}

export function worktreeOf(
  { gitDir, commonDir }: Repository,
  branch: string | undefined,
): string | undefined {
  return branch === undefined && gitDir !== commonDir ? basename(gitDir) : undefined;
}

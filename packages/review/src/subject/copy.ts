// A reviewer reads a private copy of the subject, so the user can go on working. The copy is kept,
// and the next round writes only what differs.

import { appendFileSync, copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Change,
  diffSnapshots,
  type Entry,
  hasCode,
  joinPaths,
  objectSizes,
  type Repository,
  readPaths,
  ShipGateError,
  splitPaths,
} from '@ship-gate/core';
import { privateFolder } from '@ship-gate/gate/files';
import { onDisk } from '../diff/blobs.ts';
import { compare } from '../diff/edits.ts';
import { findFiltered } from '../diff/filters.ts';
import { withFreeLock } from '../store/lock.ts';
import {
  type Checkable,
  clearPath,
  copyEntries,
  fillIndex,
  makeRepository,
  permissions,
  type RunGit,
} from './checkout.ts';

// The copy holds raw bytes, and git is to notice any write to them.
const SETTINGS = [
  'autocrlf = false',
  'checkStat = default',
  'trustCtime = true',
  'ignoreStat = false',
];
const NO_CONVERSIONS = '* -text -filter -ident -working-tree-encoding\n';
// A reviewer's `git add` must not change what the copy is compared with.
const OUR_INDEX = 'frozen-index';
const PATTERNS = 'info/sparse-checkout';
const LIST_DIRTY = ['diff-files', '-z', '--name-only', '--ignore-submodules=dirty'];
const LIST_NEW = ['ls-files', '-z', '--others', '--exclude-standard'];
const CHECK_OUT = [
  '-c',
  'checkout.workers=0',
  'checkout-index',
  '--force',
  '--index',
  '-z',
  '--stdin',
];

export interface FrozenCopy {
  root: string;
  /** How the copy differs from what was put there. */
  findChanges: () => Promise<Change[]>;
}

/** Gives `work` a copy of the subject. `replaced` holds other bytes for some paths, such as masks. */
export function withCopy<Value>(
  repository: Repository,
  subject: Checkable,
  replaced: ReadonlyMap<string, Buffer>,
  work: (copy: FrozenCopy) => Promise<Value>,
): Promise<Value> {
  return withFreeLock(privateFolder(repository, 'locks', 'copy'), async (number) => {
    const root = privateFolder(repository, 'copies', `${number}`);
    repository.onProgress?.({ message: 'Making a copy for the reviewer' });
    // A killed round or a cleaning tool can leave a copy that git cannot update, so it is made anew once.
    const fill = (isLastTry: boolean): ReturnType<typeof update> =>
      update(repository, root, subject, replaced).catch((cause: unknown) => {
        if (hasCode(cause, 'aborted', 'content-moved')) throw cause;
        rmSync(root, { recursive: true, force: true, maxRetries: 3 });
        if (!isLastTry) return fill(true);
        const message = `Cannot make the reviewer's copy in ${root}: ${(cause as Error).message}`;
        throw new ShipGateError('unwritable', message, { cause });
      });
    const unusual = await fill(false);
    return work({ root, findChanges: () => findChanges(repository, root, subject, unusual) });
  });
}

/** Brings the copy up to date. Returns the paths that differ from the index on purpose, with what is there. */
async function update(
  repository: Repository,
  root: string,
  subject: Checkable,
  replaced: ReadonlyMap<string, Buffer>,
): Promise<Map<string, Entry | undefined>> {
  const run = makeRawRepository(repository, root, subject);
  await fillIndex(run, subject);
  const [dirty, { fromDisk, deleted }] = await Promise.all([
    run(LIST_DIRTY).then(splitPaths),
    compareViews(repository, subject),
    run(['clean', '-ffdxq']),
  ]);
  const sparse = subject.views.disk.filter(({ isSparse }) => isSparse).map(({ path }) => path);
  const absent = [...deleted, ...sparse];
  const special = new Set([...absent, ...fromDisk.map(({ path }) => path), ...replaced.keys()]);
  const stale = dirty.filter((path) => !special.has(path));
  const unfetched = await findUnfetched(repository, subject, new Set(stale));
  const input = joinPaths(stale.filter((path) => !unfetched.has(path)));
  await run(CHECK_OUT, { input });
  for (const path of [...absent, ...unfetched])
    rmSync(onDisk({ root }, path), { recursive: true, force: true });
  await copyEntries(
    repository,
    root,
    fromDisk.filter(({ path }) => !replaced.has(path)),
    [repository.root],
  );
  for (const { path, mode } of replaced.size > 0 ? subject.views.disk : []) {
    const bytes = replaced.get(path);
    if (bytes) writeFileSync(clearPath(root, path), bytes, { mode: permissions(mode) });
  }
  await giveIndex(run, root, {
    skipped: [...sparse, ...unfetched],
    replaced: [...replaced.keys()],
  });
  if (sparse.length > 0) {
    copyFileSync(join(repository.gitDir, PATTERNS), join(root, '.git', PATTERNS));
    appendFileSync(join(root, '.git/config'), '[core]\nsparseCheckout = true\n');
  }

  // On a disk that ignores case, `A` and `a` are one file, so one of them differs from the index too.
  const paths = [...new Set([...special, ...splitPaths(await run(LIST_DIRTY))])];
  const found = new Map(
    (await readPaths(repository, root, paths)).map((entry) => [entry.path, entry]),
  );
  return new Map(paths.map((path) => [path, found.get(path)]));
}

/** Gives the reviewer's own git commands an index. */
async function giveIndex(
  run: RunGit,
  root: string,
  { skipped, replaced }: { skipped: string[]; replaced: string[] },
): Promise<void> {
  const env = { GIT_INDEX_FILE: join(root, '.git/index') };
  copyFileSync(join(root, '.git', OUR_INDEX), env.GIT_INDEX_FILE);
  const update = async (flags: string[], paths: string[]): Promise<unknown> =>
    paths.length > 0 &&
    run(['update-index', ...flags, '-z', '--stdin'], { env, input: joinPaths(paths) });
  // Files that were never checked out must not look deleted.
  await update(['--skip-worktree'], skipped);
  // With the originals in the index, a plain `git diff` would print what the masks hide.
  await update(['--add', '--remove'], replaced);
}

/** Where the user's disk differs from what git stores: the files to take from there, and those it lacks. */
async function compareViews(
  repository: Repository,
  { views }: Checkable,
): Promise<{ fromDisk: Entry[]; deleted: string[] }> {
  const hidden = compare(views.git, views.disk, 'disk').filter(
    ({ after }) => after?.mode !== '160000',
  );
  // Behind a filter may be gigabytes of LFS, or plaintext that git holds encrypted.
  const filtered = await findFiltered(
    repository,
    hidden.map(({ path }) => path),
  );
  return {
    fromDisk: hidden.flatMap(({ path, before, after }) =>
      after && !(before && filtered.has(path)) ? after : [],
    ),
    deleted: hidden.flatMap(({ path, after }) => (after ? [] : path)),
  };
}

/** A partial clone lacks the blobs that it never checked out. */
async function findUnfetched(
  repository: Repository,
  { views, objects }: Checkable,
  paths: ReadonlySet<string>,
): Promise<Set<string>> {
  const blobs = views.git.filter(({ path, mode }) => mode !== '160000' && paths.has(path));
  const sizes = await objectSizes(
    repository,
    blobs.map(({ id }) => id),
    objects ? [objects] : [],
  );
  return new Set(blobs.filter(({ id }) => !sizes.has(id)).map(({ path }) => path));
}

/** Git says which files were written to, and their bytes say whether that changed them. */
async function findChanges(
  repository: Repository,
  root: string,
  subject: Checkable,
  unusual: ReadonlyMap<string, Entry | undefined>,
): Promise<Change[]> {
  const run = makeRawRepository(repository, root, subject);
  const listed = await Promise.all([run(LIST_DIRTY), run(LIST_NEW)]);
  const paths = new Set([...unusual.keys(), ...listed.flatMap(splitPaths)]);
  if (paths.size === 0) return [];
  const inGit = subject.views.git.filter(
    ({ path, mode }) => mode !== '160000' && paths.has(path) && !unusual.has(path),
  );
  const before = [...inGit, ...unusual.values()].filter((entry) => entry !== undefined);
  return diffSnapshots(
    { entries: before },
    { entries: await readPaths(repository, root, [...paths]) },
  );
}

function makeRawRepository(repository: Repository, root: string, subject: Checkable): RunGit {
  const run = makeRepository(repository, root, subject, { settings: SETTINGS, index: OUR_INDEX });
  writeFileSync(join(root, '.git/info/attributes'), NO_CONVERSIONS);
  return run;
}

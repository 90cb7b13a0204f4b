// A reviewer reads a private copy of the subject, so the user can go on working. The copy is kept,
// and the next round writes only what differs.
import { appendFileSync, copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Change,
  diffSnapshots,
  type Entry,
  git,
  hasCode,
  objectSizes,
  pathBytes,
  pathFromBytes,
  type Repository,
  readPaths,
  ShipGateError,
} from '@ship-gate/core';
import { privateFolder } from '@ship-gate/gate/files';
import { compare } from '../diff/edits.ts';
import { findFiltered } from '../diff/filters.ts';
import { withFreeLock } from '../store/lock.ts';
import {
  type Checkable,
  clearPath,
  copyEntries,
  fillIndex,
  makeRepository,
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
    // What a kill or a stray tool left is mended by starting afresh. A full disk fails both times.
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

/** Brings the copy up to date. Gives what lies at each path where that is not what git stores. */
async function update(
  repository: Repository,
  root: string,
  subject: Checkable,
  replaced: ReadonlyMap<string, Buffer>,
): Promise<Map<string, Entry | undefined>> {
  const run = makeRawRepository(repository, root, subject);
  await fillIndex(run, subject);
  const [dirty, { fromDisk, absent }] = await Promise.all([
    list(run, LIST_DIRTY),
    compareViews(repository, subject),
    run(['clean', '-ffdxq']),
  ]);
  const special = new Set([...absent, ...fromDisk.map(({ path }) => path), ...replaced.keys()]);
  const stale = dirty.filter((path) => !special.has(path));
  const unfetched = await findUnfetched(repository, subject, new Set(stale));
  const input = pathBytes(stale.map((path) => (unfetched.has(path) ? '' : `${path}\0`)).join(''));
  await run(['-c', 'checkout.workers=0', 'checkout-index', '--force', '--index', '-z', '--stdin'], {
    input,
  });
  for (const path of [...absent, ...unfetched])
    rmSync(pathBytes(`${root}/${path}`), { recursive: true, force: true });
  await copyEntries(
    repository,
    root,
    fromDisk.filter(({ path }) => !replaced.has(path)),
    [repository.root],
  );
  for (const { path, mode } of replaced.size > 0 ? subject.views.disk : []) {
    const bytes = replaced.get(path);
    if (bytes)
      writeFileSync(clearPath(root, path), bytes, { mode: mode === '100755' ? 0o755 : 0o644 });
  }
  await giveIndex(repository, root, subject, unfetched);
  await stage(repository, root, [...replaced.keys()]);

  // Where the disk takes `A` and `a` for one name, one of the two is not as git stores it either.
  const paths = [...new Set([...special, ...(await list(run, LIST_DIRTY))])];
  const found = new Map(
    (await readPaths(repository, root, paths)).map((entry) => [entry.path, entry]),
  );
  return new Map(paths.map((path) => [path, found.get(path)]));
}

/** Gives the reviewer an index, in which what was never checked out does not look deleted. */
async function giveIndex(
  { gitDir, signal }: Repository,
  root: string,
  { views }: Checkable,
  unfetched: ReadonlySet<string>,
): Promise<void> {
  const own = join(root, '.git');
  copyFileSync(join(own, OUR_INDEX), join(own, 'index'));
  const sparse = views.disk.filter(({ isSparse }) => isSparse).map(({ path }) => path);
  if (sparse.length + unfetched.size === 0) return;
  await git({ root, signal }, ['update-index', '--skip-worktree', '-z', '--stdin'], {
    env: { GIT_DIR: own, GIT_WORK_TREE: root },
    input: pathBytes([...sparse, ...unfetched].map((path) => `${path}\0`).join('')),
  });
  if (sparse.length === 0) return;
  copyFileSync(join(gitDir, PATTERNS), join(own, PATTERNS));
  appendFileSync(join(own, 'config'), '[core]\nsparseCheckout = true\n');
}

/** Puts masked files in the reviewer's index. Otherwise a plain `git diff` would print what they mask. */
async function stage(
  { signal }: Repository,
  root: string,
  paths: readonly string[],
): Promise<void> {
  if (paths.length === 0) return;
  await git({ root, signal }, ['update-index', '--add', '--remove', '-z', '--stdin'], {
    env: { GIT_DIR: join(root, '.git'), GIT_WORK_TREE: root },
    input: pathBytes(`${paths.join('\0')}\0`),
  });
}

/** The files of a working tree that git does not store, and the paths that are not on disk. */
async function compareViews(
  repository: Repository,
  { views }: Checkable,
): Promise<{ fromDisk: Entry[]; absent: string[] }> {
  const hidden = compare(views.git, views.disk, 'disk').filter(
    ({ after }) => after?.mode !== '160000',
  );
  // Behind a filter may be gigabytes of LFS, or plaintext that git holds encrypted.
  const filtered = await findFiltered(
    repository,
    hidden.map(({ path }) => path),
  );
  const absent = [
    ...hidden.filter(({ after }) => !after),
    ...views.disk.filter(({ isSparse }) => isSparse),
  ];
  return {
    fromDisk: hidden.flatMap(({ path, before, after }) =>
      after && !(before && filtered.has(path)) ? after : [],
    ),
    absent: absent.map(({ path }) => path),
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
  const listed = await Promise.all([
    list(run, LIST_DIRTY),
    list(run, ['ls-files', '-z', '--others', '--exclude-standard']),
  ]);
  const paths = new Set([...unusual.keys(), ...listed.flat()]);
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

async function list(run: RunGit, args: string[]): Promise<string[]> {
  return pathFromBytes(await run(args))
    .split('\0')
    .filter(Boolean);
}

// A reviewer reads a private copy of the subject, so the user can go on working. The copy is kept,
// and the next round writes only what differs.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  blobId,
  type Change,
  type Entry,
  hasCode,
  ignoresCase,
  objectSizes,
  openRepository,
  pathBytes,
  pathFromBytes,
  type Repository,
  ShipGateError,
} from '@ship-gate/core';
import { fileError, privateFolder } from '@ship-gate/gate/files';
import { compare } from '../diff/edits.ts';
import { findFiltered } from '../diff/filters.ts';
import { withFreeLock } from '../store/lock.ts';
import {
  type Checkable,
  clearPath,
  copyEntries,
  differences,
  fillIndex,
  makeRepository,
  type RunGit,
} from './checkout.ts';
import { readDisk } from './subject.ts';

// The copy holds raw bytes, and git is to notice any write to them.
const SETTINGS = [
  'autocrlf = false',
  'checkStat = default',
  'trustCtime = true',
  'ignoreStat = false',
];
const NO_CONVERSIONS = '* -text -filter -ident -working-tree-encoding\n';

export interface FrozenCopy {
  root: string;
  /** How the copy differs from what was put there. Every byte is read. */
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
    const fill = (): Promise<Entry[]> =>
      update(repository, root, subject, replaced).catch((error: unknown) => {
        if (!hasCode(error, 'aborted', 'content-moved')) remove(root);
        throw error;
      });
    // What a kill or a stray tool left is mended by starting afresh. A full disk fails both times.
    const expected = await fill()
      .catch((error: unknown) =>
        hasCode(error, 'aborted', 'content-moved') ? Promise.reject(error) : fill(),
      )
      .catch((cause: unknown) => {
        if (hasCode(cause, 'aborted', 'content-moved')) throw cause;
        const { message } = fileError('unwritable', 'it failed', cause);
        throw new ShipGateError(
          'unwritable',
          `Cannot make the reviewer's copy in ${root}: ${message}`,
          { cause },
        );
      });
    return work({ root, findChanges: () => findChanges(repository, root, subject, expected) });
  });
}

/** Brings the copy up to date, and says what it then holds. */
async function update(
  repository: Repository,
  root: string,
  subject: Checkable,
  replaced: ReadonlyMap<string, Buffer>,
): Promise<Entry[]> {
  const run = makeRawRepository(repository, root, subject);
  await fillIndex(run, subject);
  await run(['clean', '-ffdxq']);
  const { entries, fromDisk, absent } = await planFiles(repository, root, subject);
  const special = new Set([...absent, ...fromDisk.map(({ path }) => path), ...replaced.keys()]);

  const listed = pathFromBytes(
    await run(['diff-files', '-z', '--name-only', '--ignore-submodules=dirty']),
  );
  const stale = listed.split('\0').filter((path) => path && !special.has(path));
  const unfetched = await findUnfetched(repository, subject, new Set(stale));
  const input = pathBytes(
    stale
      .filter((path) => !unfetched.has(path))
      .map((path) => `${path}\0`)
      .join(''),
  );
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

  return entries.flatMap((entry) => {
    const bytes = entry.mode.startsWith('100') && replaced.get(entry.path);
    if (!bytes) return unfetched.has(entry.path) ? [] : entry;
    writeFileSync(clearPath(root, entry.path), bytes, {
      mode: entry.mode === '100755' ? 0o755 : 0o644,
    });
    return { ...entry, id: blobId(bytes, repository.objectFormat) };
  });
}

/** The files of the copy, those of them that git does not store, and the paths that stay empty. */
async function planFiles(
  repository: Repository,
  root: string,
  { views }: Checkable,
): Promise<{ entries: Entry[]; fromDisk: Entry[]; absent: string[] }> {
  const hidden = compare(views.git, views.disk, 'disk').filter(
    ({ after }) => after?.mode !== '160000',
  );
  // Behind a filter may be gigabytes of LFS, or plaintext that git holds encrypted.
  const filtered = await findFiltered(
    repository,
    hidden.map(({ path }) => path),
  );
  const inGit = new Map(
    hidden.filter(({ path }) => filtered.has(path)).map(({ path, before }) => [path, before]),
  );
  // Where the disk takes `A` and `a` for one name, it can hold only one of them.
  const byName = ignoresCase(root)
    ? new Map(views.disk.map((entry) => [entry.path.toLowerCase(), entry]))
    : undefined;
  const isLeftOut = (entry: Entry): boolean =>
    entry.isSparse === true || (byName?.get(entry.path.toLowerCase()) ?? entry) !== entry;
  return {
    entries: views.disk
      .filter((entry) => !isLeftOut(entry))
      .map((entry) => inGit.get(entry.path) ?? entry),
    fromDisk: hidden.flatMap(({ path, after }) => (after && !inGit.get(path) ? after : [])),
    absent: [
      ...hidden.filter(({ after }) => !after),
      ...(byName ? [] : views.disk.filter(isLeftOut)),
    ].map(({ path }) => path),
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

async function findChanges(
  repository: Repository,
  root: string,
  subject: Checkable,
  expected: readonly Entry[],
): Promise<Change[]> {
  let changes: Change[];
  try {
    makeRawRepository(repository, root, subject);
    const { entries } = await readDisk(
      await openRepository({ cwd: root, signal: repository.signal }),
    );
    changes = differences(expected, entries);
  } catch (error) {
    if (hasCode(error, 'aborted')) throw error;
    changes = [{ path: '.', kind: 'modified' }];
  }
  if (changes.length > 0) remove(root);
  return changes;
}

function makeRawRepository(repository: Repository, root: string, subject: Checkable): RunGit {
  const run = makeRepository(repository, root, subject, SETTINGS);
  writeFileSync(join(root, '.git/info/attributes'), NO_CONVERSIONS);
  return run;
}

function remove(root: string): void {
  rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}

// What a frozen copy and a scratch checkout share: a small repository that borrows the user's objects.

import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, posix } from 'node:path';
import {
  displayPath,
  type Entry,
  type GitOptions,
  git,
  isAiCode,
  joinPaths,
  quoteFolder,
  type Repository,
  readPaths,
  ShipGateError,
  shipGateFix,
} from '@ship-gate/core';
import { onDisk } from '../diff/blobs.ts';
import type { Subject } from './subject.ts';

const SETTINGS = [
  ...['repositoryFormatVersion = 1', 'bare = false', 'hooksPath = .git/no-hooks'],
  ...['sparseCheckout = false', 'splitIndex = false', 'longpaths = true'],
  ...['fileMode', 'symlinks'].map((name) => `${name} = ${process.platform !== 'win32'}`),
];

/** What of a subject a checkout needs. */
export type Checkable = Pick<Subject, 'commit' | 'head' | 'tree' | 'views' | 'objects'>;

export type RunGit = (args: string[], options?: GitOptions) => Promise<Buffer>;

/** Makes `root` a repository at the subject's commit. Of an older one there, only the index stays. */
export function makeRepository(
  repository: Repository,
  root: string,
  { head, objects }: Pick<Checkable, 'head' | 'objects'>,
  { settings = [], index = 'index' }: { settings?: readonly string[]; index?: string } = {},
): RunGit {
  const { commonDir, objectFormat, signal } = repository;
  const gitDir = join(root, '.git');
  // If a reviewer left a link here, clearing the folder would delete what the link leads to.
  for (const folder of [root, gitDir]) {
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) unlinkSync(folder);
  }
  mkdirSync(gitDir, { recursive: true });
  for (const name of readdirSync(gitDir)) {
    if (name !== index) rmSync(join(gitDir, name), { recursive: true, force: true });
  }
  for (const name of ['refs', 'info', 'objects/info'])
    mkdirSync(join(gitDir, name), { recursive: true });
  const config = [
    '[core]',
    ...SETTINGS,
    ...settings,
    ...(objectFormat === 'sha1' ? [] : ['[extensions]', `objectFormat = ${objectFormat}`]),
  ];
  const stores = [join(commonDir, 'objects'), ...(objects ? [objects] : [])];
  writeFileSync(join(gitDir, 'config'), `${config.join('\n')}\n`);
  writeFileSync(join(gitDir, 'HEAD'), `${head ?? 'ref: refs/heads/main'}\n`);
  writeFileSync(join(gitDir, 'objects/info/alternates'), `${stores.map(quoteFolder).join('\n')}\n`);
  for (const name of ['shallow', 'info/exclude']) {
    if (existsSync(join(commonDir, name))) copyFileSync(join(commonDir, name), join(gitDir, name));
  }
  // Left to search, git would pass over a damaged `.git` here, and find the user's repository above it.
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: root, GIT_INDEX_FILE: join(gitDir, index) };
  return (args, options) =>
    git({ root, signal }, args, { ...options, env: { ...env, ...options?.env } });
}

/** Makes the index hold the subject as git stores it. Entries that stay keep their timestamps. */
export async function fillIndex(run: RunGit, { commit, tree, views }: Checkable): Promise<void> {
  await run(['read-tree', '--reset', '--no-recurse-submodules', commit ?? tree]);
  const aiCode = commit ? [] : views.git.filter(({ path }) => isAiCode(path));
  if (aiCode.length === 0) return;
  const input = joinPaths(aiCode.map(({ mode, id, path }) => `${mode} ${id}\t${path}`));
  await run(['update-index', '-z', '--index-info'], { input });
}

/** Puts the `wanted` files below `root`, each from the first of `sources` that has its bytes. */
export async function copyEntries(
  repository: Repository,
  root: string,
  wanted: readonly Entry[],
  sources: readonly string[],
): Promise<void> {
  let lacking = await findLacking(repository, root, wanted);
  for (const source of sources) {
    for (const entry of lacking) copyEntry(source, root, entry);
    lacking = await findLacking(repository, root, lacking);
  }
  if (!lacking[0]) return;
  const message = `${displayPath(lacking[0].path)} changed while it was copied.`;
  throw new ShipGateError('content-moved', message, { fix: shipGateFix('review') });
}

/** Makes room for a file, and gives its path for `node:fs`. */
export function clearPath(root: string, path: string): Buffer {
  const file = onDisk({ root }, path);
  mkdirSync(onDisk({ root }, posix.dirname(path)), { recursive: true });
  rmSync(file, { recursive: true, force: true });
  return file;
}

/** Those of `wanted` whose bytes are not there. The others get their mode. */
async function findLacking(
  repository: Repository,
  root: string,
  wanted: readonly Entry[],
): Promise<Entry[]> {
  const paths = wanted.map(({ path }) => path);
  const ids = new Map((await readPaths(repository, root, paths)).map(({ path, id }) => [path, id]));
  for (const { path, mode, id } of wanted) {
    if (ids.get(path) === id && mode !== '120000')
      chmodSync(onDisk({ root }, path), permissions(mode));
  }
  return wanted.filter(({ path, id }) => ids.get(path) !== id);
}

export function permissions(mode: Entry['mode']): number {
  return mode === '100755' ? 0o755 : 0o644;
}

function copyEntry(source: string, root: string, { path, mode }: Entry): void {
  const [from, to] = [onDisk({ root: source }, path), clearPath(root, path)];
  try {
    if (mode === '120000') symlinkSync(readlinkSync(from, 'buffer'), to);
    else copyFileSync(from, to);
  } catch (error) {
    // The user has removed or replaced it since. The check that follows says so.
    if (!/^(ENOENT|EINVAL|EISDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

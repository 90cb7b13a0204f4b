// The ignored files that `exec.keep` lists go into a deploy's copy. What the command writes to them
// comes back, since the copy is removed.
import {
  constants,
  cpSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  type Stats,
  symlinkSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  displayPath,
  git,
  isRegularFile,
  type Repository,
  readPaths,
  splitPaths,
  throwIfAborted,
} from '@ship-gate/core';
import { globList } from '@ship-gate/gate/config';
import { fileError, privateFolder, writeAtomically } from '@ship-gate/gate/files';
import { glob } from 'tinyglobby';
import { holds } from '../agents/surroundings.ts';
import type { Side } from '../subject/subject.ts';

// Without its local state, Terraform makes everything anew and forgets what it made. The file of
// that name in `.terraform/` only notes which backend was set up.
const isState = globList(['**/*.tfstate', '!**/{.terraform,node_modules}/**']);

type IsKept = (path: string) => boolean;

export function keptBy(globs: readonly string[]): IsKept {
  // People write `/node_modules` or `.vercel`, as in .gitignore, and mean all that is in it.
  const bare = globs.map((each) => each.replace(/^(!?)\.?\//, '$1').replace(/\/$/, ''));
  const isListed = globList(bare.flatMap((each) => [each, `${each}/**`]));
  return (path) => isListed(path) || isState(path);
}

/** Copies the kept files that git ignores, and untracked state. None takes the place of approved content. */
export async function copyKept(
  repository: Repository,
  copy: Repository,
  isKept: IsKept,
): Promise<void> {
  const list = async (...flags: string[]): Promise<string[]> => {
    const args = ['ls-files', '-z', '--others', '--exclude-standard', ...flags];
    return splitPaths(await git(repository, args)).map((listed) => listed.replace(/\/$/, ''));
  };
  const [ignored, untracked] = await Promise.all([list('--ignored'), list()]);
  for (const path of [...ignored.filter(isKept), ...untracked.filter(isState)]) {
    throwIfAborted(repository.signal);
    const [from, to] = [join(repository.root, path), join(copy.root, path)];
    if (!makeFolders(copy.root, dirname(to)) || look(to)) continue;
    try {
      // A workspace's link in node_modules must lead into the copy, and not back to the working tree.
      // A link out of the tree, or to the real state, must lead where it did.
      const target = look(from)?.isSymbolicLink() && resolve(dirname(from), readlinkSync(from));
      const how = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };
      if (target && (isState(path) || !holds(repository.root, target))) symlinkSync(target, to);
      else cpSync(from, to, how);
    } catch (cause) {
      throw fileError('unreadable', `Cannot copy ${displayPath(path)}, of exec.keep`, cause);
    }
  }
}

/**
 * Runs `command`, and then brings the kept files that it wrote to the working tree. Where the file
 * there is not the one that the command began with, both are kept.
 */
export async function withWriteBack<Value>(
  repository: Repository,
  { root: copy }: Repository,
  { views }: Side,
  isKept: IsKept,
  command: () => Promise<Value>,
): Promise<Value> {
  // After Ctrl-C there is a half-finished deploy, whose state matters most.
  const unstoppable = { ...repository, signal: undefined };
  const idsIn = async (root: string, paths: string[]): Promise<Map<string, string>> => {
    const files = (await readPaths(unstoppable, root, paths)).filter(({ mode }) =>
      isRegularFile(mode),
    );
    return new Map(files.map(({ path, id }) => [path, id]));
  };
  const approved = new Set(views.disk.map(({ path }) => path).filter((path) => !isState(path)));
  const readKept = async (): Promise<Map<string, string>> => {
    // The packages of an old release, once installed by its deploy, must not mix with today's.
    const ignore = ['**/.git', '**/node_modules'];
    const paths = await glob('**', { cwd: copy, dot: true, followSymbolicLinks: false, ignore });
    return idsIn(
      copy,
      paths.filter((path) => isKept(path) && !approved.has(path)),
    );
  };

  const before = await readKept();
  const result = await command();
  try {
    const written = [...(await readKept())].flatMap(([path, id]) =>
      id === before.get(path) ? [] : path,
    );
    const own = await idsIn(repository.root, written);
    const aside = privateFolder(
      repository,
      'deploys',
      new Date().toISOString().replaceAll(':', ''),
    );
    for (const path of written) {
      const from = join(copy, path);
      // With `terraform.tfstate` a link to the real state, a write would go through and destroy that.
      const isSafe = !hasLink(repository.root, path) && own.get(path) === before.get(path);
      const to = join(isSafe ? repository.root : aside, path);
      await writeAtomically(to, readFileSync(from), { mode: look(from)?.mode });
      if (isSafe) continue;
      const message = `The command wrote ${displayPath(path)}, and yours is not the one that it began with. Its version is in ${to}`;
      repository.onProgress?.({ message, isNotice: true });
    }
  } catch (error) {
    // A deploy that went out must not read as failed.
    const rescued = `${dirname(copy)}-kept`;
    renameSync(copy, rescued);
    const message = `${(error as Error).message} So the copy, with what the command wrote, stays in ${rescued}`;
    repository.onProgress?.({ message, isNotice: true });
  }
  return result;
}

/** False where the approved content has a file or a link on the way. */
function makeFolders(root: string, folder: string): boolean {
  if (folder === root) return true;
  if (!makeFolders(root, dirname(folder))) return false;
  if (!look(folder)) mkdirSync(folder);
  return look(folder)?.isDirectory() === true;
}

/** Whether `path`, or a folder on the way to it, is a link. */
function hasLink(root: string, path: string): boolean {
  if (path === '.') return false;
  return hasLink(root, dirname(path)) || look(join(root, path))?.isSymbolicLink() === true;
}

function look(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

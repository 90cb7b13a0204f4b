import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type RawEntry, RECORDS } from '../entry.ts';
import { throwIfAborted, unreadable } from '../failure.ts';
import type { Where } from '../git/run.ts';
import { findGitFolders, readOptional } from '../git-folder.ts';
import { ignoresCase } from '../letter-case.ts';
import { decodePath, encodePath, onDisk, parentOf, type RawPath } from '../path.ts';
import { type Patterns, parsePatterns } from '../patterns.ts';
import type { Listed, Location } from '../reader.ts';
import { type Config, resolveSetting, userFile } from './config.ts';

/**
 * What `git ls-files --others --exclude-standard` lists. isomorphic-git's own ignore test folds
 * letter case and skips the user's excludes file, so it would hide files that git shows.
 */
export async function listUntracked(
  { root, commonDir, signal }: Location & Where,
  config: Config,
  { tracked, skipRecords }: { tracked: readonly RawEntry[]; skipRecords: boolean },
): Promise<Listed[]> {
  const ignoreCase = ignoresCase(root);
  const fold = (path: RawPath) =>
    ignoreCase ? path.replace(/[A-Z]/g, (c) => c.toLowerCase()) : path;
  const precompose = process.platform === 'darwin' && config.isTrue('core.precomposeunicode');
  const modes = new Map(tracked.map(({ path, mode }) => [fold(path), mode]));
  const trackedFolders = foldersOf(modes.keys());
  const untracked: Listed[] = [];

  function patternsIn(file: string | Buffer, folder: RawPath): Patterns {
    return parsePatterns(readOptional(file) ?? Buffer.alloc(0), folder, ignoreCase);
  }

  /** `outer` is in order of precedence. */
  async function walk(folder: RawPath, outer: Patterns[]): Promise<void> {
    throwIfAborted(signal);
    const children = await readFolder(root, folder, precompose);
    const own = children.find(({ name, type }) => name === '.gitignore' && type.isFile());
    const lists = own ? [patternsIn(onDisk(root, own.path), folder), ...outer] : outer;
    for (const { name, path, type } of children) {
      if (fold(name) === '.git') continue;
      const mode = modes.get(fold(path));
      if (!type.isDirectory()) {
        const isContent = type.isFile() || type.isSymbolicLink();
        if (isContent && !mode && !isIgnored(lists, path, false)) untracked.push({ path });
        continue;
      }
      if ((skipRecords && path === RECORDS) || isIgnored(lists, path, true)) continue;
      const isOurs = trackedFolders.has(fold(path));
      if (isOurs || (mode !== '160000' && !isRepository(root, path))) await walk(path, lists);
      else if (!mode) untracked.push({ path });
    }
  }

  const setting = config.get('core.excludesfile');
  const userExcludes = setting === undefined ? userFile('ignore') : resolveSetting(root, setting);
  await walk('', [
    patternsIn(join(commonDir, 'info', 'exclude'), ''),
    patternsIn(userExcludes, ''),
  ]);
  return untracked;
}

function isIgnored(lists: Patterns[], path: RawPath, isFolder: boolean): boolean {
  return lists.map((list) => list(path, isFolder)).find((says) => says !== undefined) ?? false;
}

function isRepository(root: string, path: RawPath): boolean {
  return findGitFolders(join(root, decodePath(path))) !== undefined;
}

function foldersOf(paths: Iterable<RawPath>): Set<RawPath> {
  const folders = new Set(['']);
  for (const path of paths) {
    for (let up = parentOf(path); !folders.has(up); up = parentOf(up)) folders.add(up);
  }
  return folders;
}

async function readFolder(root: string, folder: RawPath, precompose: boolean) {
  const children = await readdir(onDisk(root, folder), {
    withFileTypes: true,
    encoding: 'buffer',
  }).catch((cause: unknown) => Promise.reject(unreadable(`${decodePath(folder)}/`, cause)));
  return children.map((type) => {
    const name = precompose
      ? encodePath(type.name.toString().normalize())
      : type.name.toString('latin1');
    return { name, path: folder ? `${folder}/${name}` : name, type };
  });
}

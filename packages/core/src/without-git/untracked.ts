import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { RECORDS } from '../entry.ts';
import { throwIfAborted, unreadable } from '../failure.ts';
import type { Where } from '../git/run.ts';
import { passesForRepository } from '../git-folder.ts';
import { ignoresCase, lowerAscii } from '../letter-case.ts';
import { decodePath, encodePath, onDisk, parentOf, type RawPath } from '../path.ts';
import type { Location } from '../reader.ts';
import { type IgnoreRules, readIgnoreRules, type Sources } from './ignore.ts';

/** What `git ls-files --others --exclude-standard` lists. */
export async function listUntracked(
  where: Location & Where,
  sources: Sources,
  skipRecords: boolean,
): Promise<RawPath[]> {
  const ignoreCase = ignoresCase(where.root);
  const fold = (path: RawPath) => (ignoreCase ? lowerAscii(path) : path);
  const precompose =
    process.platform === 'darwin' && sources.config.isTrue('core.precomposeunicode');
  const modes = new Map(sources.index.map(({ path, mode }) => [fold(path), mode]));
  const trackedFolders = foldersOf(modes.keys());
  const untracked: RawPath[] = [];

  function isOtherRepository(path: RawPath): boolean {
    if (trackedFolders.has(fold(path))) return false;
    return (
      modes.get(fold(path)) === '160000' || passesForRepository(join(where.root, decodePath(path)))
    );
  }

  async function walk(folder: RawPath, outer: IgnoreRules): Promise<void> {
    throwIfAborted(where.signal);
    const children = await readFolder(where.root, folder, precompose);
    const hasFile = children.some(({ name, type }) => name === '.gitignore' && type.isFile());
    const rules = await outer.enter(folder, hasFile);
    for (const { name, path, type } of children) {
      if (fold(name) === '.git') continue;
      const isTracked = modes.has(fold(path));
      if (type.isDirectory()) {
        if ((skipRecords && path === RECORDS) || rules.ignores(path, true)) continue;
        if (!isOtherRepository(path)) await walk(path, rules);
        else if (!isTracked) untracked.push(path);
      } else if (type.isFile() || type.isSymbolicLink()) {
        if (!isTracked && !rules.ignores(path, false)) untracked.push(path);
      }
    }
  }

  await walk('', readIgnoreRules(where, sources, ignoreCase));
  return untracked;
}

function foldersOf(paths: Iterable<RawPath>): Set<RawPath> {
  const folders = new Set(['']);
  for (const path of paths) {
    for (let up = parentOf(path); !folders.has(up); up = parentOf(up)) folders.add(up);
  }
  return folders;
}

async function readFolder(root: string, folder: RawPath, precompose: boolean) {
  try {
    const children = await readdir(onDisk(root, folder), {
      withFileTypes: true,
      encoding: 'buffer',
    });
    return children.map((type) => {
      const name = precompose
        ? encodePath(String(type.name).normalize())
        : type.name.toString('latin1');
      return { name, path: folder ? `${folder}/${name}` : name, type };
    });
  } catch (cause) {
    throw unreadable(`${decodePath(folder)}/`, cause);
  }
}

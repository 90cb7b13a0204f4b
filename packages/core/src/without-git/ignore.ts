import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { RawEntry } from '../entry.ts';
import { readIfAllowed, readOptional } from '../git-folder.ts';
import { ignoresCase } from '../letter-case.ts';
import { onDisk, type RawPath } from '../path.ts';
import { type Patterns, parsePatterns } from '../patterns.ts';
import type { Location } from '../reader.ts';
import { type GitConfig, resolveSetting, userFile } from './config.ts';
import type { Objects } from './objects.ts';

/** What has been read of a repository. */
export interface Sources {
  config: GitConfig;
  index: readonly RawEntry[];
  objects: Objects;
}

/** The ignore rules in force in one folder. */
export interface IgnoreRules {
  ignores(path: RawPath, isFolder: boolean): boolean;
  /** The rules for a folder directly below. `hasFile`: it has a regular `.gitignore` on disk. */
  enter(folder: RawPath, hasFile: boolean): Promise<IgnoreRules>;
}

/**
 * The rules from outside the working tree. isomorphic-git's own ignore test folds letter case and
 * skips the user's excludes file, so it would hide files that git shows.
 */
export function readIgnoreRules(
  { root, commonDir }: Location,
  { config, index, objects }: Sources,
  ignoreCase: boolean,
): IgnoreRules {
  // Git reads a `.gitignore` that a sparse checkout left out from the index.
  const leftOut = new Map(
    index.flatMap(({ path, id, isSparse }) => (isSparse ? [[path, id]] : [])),
  );

  /** The first list that says anything decides. */
  function rulesFrom(lists: Patterns[]): IgnoreRules {
    return {
      ignores: (path, isFolder) =>
        lists.map((list) => list(path, isFolder)).find((says) => says !== undefined) ?? false,
      async enter(folder, hasFile) {
        const path = folder ? `${folder}/.gitignore` : '.gitignore';
        const id = leftOut.get(path);
        const bytes = hasFile
          ? readOptional(onDisk(root, path))
          : id && (await objects.read(id, 'blob'));
        return rulesFrom(bytes ? [parsePatterns(bytes, folder, ignoreCase), ...lists] : lists);
      },
    };
  }

  const setting = config.get('core.excludesfile');
  const userExcludes = setting === undefined ? userFile('ignore') : resolveSetting(root, setting);
  const files = [join(commonDir, 'info', 'exclude'), userExcludes].flatMap(
    (file) => readIfAllowed(file) ?? [],
  );
  return rulesFrom(files.map((bytes) => parsePatterns(bytes, '', ignoreCase)));
}

/** What `git check-ignore --no-index` lists. */
export async function listIgnored(
  location: Location,
  sources: Sources,
  paths: readonly RawPath[],
): Promise<RawPath[]> {
  const outermost = readIgnoreRules(location, sources, ignoresCase(location.root));
  const lookAt = (path: RawPath) =>
    lstatSync(onDisk(location.root, path), { throwIfNoEntry: false });

  async function isIgnored(path: RawPath): Promise<boolean> {
    let rules = outermost;
    let folder = '';
    for (const name of path.split('/')) {
      rules = await rules.enter(folder, lookAt(`${folder}/.gitignore`)?.isFile() === true);
      folder = folder ? `${folder}/${name}` : name;
      if (rules.ignores(folder, lookAt(folder)?.isDirectory() === true)) return true;
    }
    return false;
  }

  const ignored: RawPath[] = [];
  for (const path of paths) if (await isIgnored(path)) ignored.push(path);
  return ignored;
}

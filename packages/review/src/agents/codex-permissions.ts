import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { codexHome } from '@ship-gate/gate/jobs';
import { convertPathToPattern, glob, isDynamicPattern } from 'tinyglobby';
import type { Place } from './adapter.ts';
import {
  activePermissions,
  type Layer,
  override,
  type Permissions,
  projectLayers,
} from './codex-config.ts';
import { findProgram } from './search-path.ts';
import {
  expandHome,
  holds,
  privatePaths,
  type Surroundings,
  surroundingsOf,
  withinCheckout,
} from './surroundings.ts';

const WORKSPACE = /^:(workspace_roots|project_roots|cwd)$/;

/** What a permission profile says of one path or glob, which starts at `folder`. */
interface Rule {
  folder: string;
  below: string;
  isDenied: boolean;
}

/** What the user's own permission profile lets Codex read. */
export interface Reads {
  /** Set where the profile lists all that may be read. */
  only: string[] | undefined;
  denied: string[];
}

/**
 * The user's reads for a job at `place`. Any `--sandbox` flag would replace their profile, and lift
 * its denials.
 */
export async function readsAt(
  place: Place,
  layers: readonly Layer[],
  emptyFolder: string,
): Promise<Reads> {
  const { root, access } = place;
  const around = await surroundingsOf(place);
  const own = activePermissions(layers);
  // A project's config can deny more, and can allow nothing.
  const withProject = activePermissions([...layers, ...(await projectLayers(place))]);
  const denials = rulesOf([...own, ...withProject], root).filter(({ isDenied }) => isDenied);

  const needed = [emptyFolder, codexHome(), process.execPath, findProgram('codex', place) ?? root]
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path));
  // Codex's default sandbox on Windows cannot deny a read, and does not start if asked to.
  const hidesPrivate = access === 'read-only' && process.platform !== 'win32';
  const denied = outermost([
    ...(hidesPrivate ? privatePaths(root, around, needed) : []),
    ...(await deniedPaths(denials, root, around)),
  ]);

  // A profile that extends no built-in one lists all that may be read.
  const listsReads = own.length > 0 && !own.some((each) => each.extends?.startsWith(':'));
  const allowed = rulesOf(own, root).flatMap((rule) => (rule.isDenied ? [] : pathOf(rule)));
  return { only: listsReads ? [...allowed, root, around.gitFolder, ...needed] : undefined, denied };
}

/** The flags for a profile that writes nothing, and has no network. */
export function readerPermissions({ only = [':root'], denied }: Reads): string[] {
  return useProfile('ship-gate-reader', { filesystem: filesystemOf(only, denied) });
}

/** The flags for a profile that writes in the working tree, as `--sandbox workspace-write` does. */
export function workerPermissions({ only, denied }: Reads, root: string): string[] {
  const filesystem = filesystemOf(only ?? [], denied);
  return useProfile(
    'ship-gate-worker',
    only
      ? { filesystem: { ...filesystem, [root]: 'write' } }
      : { extends: ':workspace', filesystem },
  );
}

function filesystemOf(readable: string[], denied: string[]): Record<string, string> {
  return Object.fromEntries([
    ...readable.filter((path) => !denied.some((by) => holds(by, path))).map((it) => [it, 'read']),
    ...denied.map((path) => [path.replace(/[*?[]/g, '[$&]'), 'deny']),
  ]);
}

function useProfile(
  name: string,
  profile: Record<string, string | Record<string, string>>,
): string[] {
  return [...override(`permissions.${name}`, profile), ...override('default_permissions', name)];
}

function rulesOf(profiles: readonly Permissions[], root: string): Rule[] {
  return profiles
    .flatMap(({ filesystem }) => Object.entries(filesystem))
    .flatMap(([key, value]) => {
      if (typeof value === 'number') return [];
      const start = WORKSPACE.test(key) ? root : expandHome(key);
      const rule = (folder: string, below: string, access: string): Rule => ({
        folder,
        below,
        isDenied: access !== 'read' && access !== 'write',
      });
      if (typeof value !== 'string') {
        return Object.entries(value).map(([below, access]) => rule(start, below, access));
      }
      return [start === root ? rule(root, '.', value) : rule('', start, value)];
    });
}

function pathOf({ folder, below }: Rule): string {
  return join(folder, below);
}

/** Each path that a denial names, and its twin in the copy where it lies in the user's checkout. */
async function deniedPaths(denials: Rule[], root: string, around: Surroundings): Promise<string[]> {
  const twins = denials.flatMap((rule) => {
    const below = withinCheckout(pathOf(rule), around);
    return below && !holds(root, pathOf(rule)) ? [{ ...rule, folder: root, below }] : [];
  });
  // Codex's own names, such as `:root`, deny by default what a list of reads leaves out anyway.
  const rules = [...denials, ...twins].filter((rule) => isAbsolute(pathOf(rule)));
  const patterns = rules
    .filter(({ below }) => isDynamicPattern(below))
    .map(({ folder, below }) => (folder ? `${convertPathToPattern(folder)}/${below}` : below));
  const options = { cwd: root, absolute: true, dot: true, followSymbolicLinks: false };
  const literal = rules.filter(({ below }) => !isDynamicPattern(below)).map(pathOf);
  return [...literal, ...(await glob(patterns, options))];
}

// On Linux, the sandbox does not start with one denied path inside another. So globs are expanded.
function outermost(paths: readonly string[]): string[] {
  const all = [...new Set(paths.map((path) => join(path, '.')))];
  return all.filter((path) => !all.some((other) => other !== path && holds(other, path)));
}

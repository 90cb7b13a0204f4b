import { realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join, relative, sep } from 'node:path';
import { childEnvironment, git, type Repository } from '@ship-gate/core';

/** Variables by which tools find code, or the project that they are in. */
const LOCATIONS = new Set([
  ...['PATH', 'NODE_PATH', 'PYTHONPATH', 'VIRTUAL_ENV', 'BUNDLE_GEMFILE'],
  ...['NPM_CONFIG_LOCAL_PREFIX', 'PNPM_SCRIPT_SRC_DIR', 'PROJECT_CWD'],
]);

/**
 * Our environment, for a program that starts in `cwd` of the scratch checkout `copy`. Unchanged, it
 * would lead to programs that nobody reviewed: npx puts the `node_modules/.bin` of the working tree
 * on PATH, and that of every folder above it.
 */
export async function scratchEnvironment(
  repository: Repository,
  copy: string,
  cwd = copy,
): Promise<NodeJS.ProcessEnv> {
  const trees = await listWorkingTrees(repository);
  const redirect = (path: string): string[] => {
    if (!isAbsolute(path)) return [path];
    const [below] = trees.flatMap((tree) => wayDown(tree, path) ?? []);
    if (below !== undefined) return [join(copy, below)];
    const [, project] = /^(.*?[\\/])node_modules([\\/]|$)/.exec(path) ?? [];
    return project && wayDown(project, repository.root) !== undefined ? [] : [path];
  };
  const env = childEnvironment();
  for (const [name, value] of Object.entries(env)) {
    // These were read from the working tree's package.json.
    if (/^npm_package_/i.test(name)) env[name] = undefined;
    else if (LOCATIONS.has(name.toUpperCase()))
      env[name] = value?.split(delimiter).flatMap(redirect).join(delimiter);
  }
  return { ...env, PWD: cwd, INIT_CWD: cwd };
}

/** This working tree and the repository's others. One that lies inside another comes before it. */
async function listWorkingTrees(repository: Repository): Promise<string[]> {
  const listed = String(await git(repository, ['worktree', 'list', '--porcelain']));
  const others = listed.match(/(?<=^worktree ).+(?=\nHEAD )/gm) ?? [];
  return [repository.root, ...others].sort((a, b) => b.length - a.length);
}

/** The path from `folder` to `path`, if that lies in it, by its name or by where its links lead. */
function wayDown(folder: string, path: string): string | undefined {
  return [relative(folder, path), relative(real(folder), real(path))].find(
    (way) => !isAbsolute(way) && way.split(sep)[0] !== '..',
  );
}

function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

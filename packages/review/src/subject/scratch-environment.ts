import { realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join, relative, sep } from 'node:path';
import { childEnvironment } from '@ship-gate/core';

/** Variables by which tools find code, or the project that they are in. */
const LOCATIONS = new Set([
  ...['PATH', 'NODE_PATH', 'PYTHONPATH', 'VIRTUAL_ENV', 'BUNDLE_GEMFILE'],
  ...['NPM_CONFIG_LOCAL_PREFIX', 'PNPM_SCRIPT_SRC_DIR', 'PROJECT_CWD'],
]);

/**
 * Our environment, for a program that starts in `cwd` of a scratch checkout. Unchanged, it would
 * lead back to the working tree: npx puts that tree's `node_modules/.bin` on PATH.
 */
export function scratchEnvironment(tree: string, copy: string, cwd = copy): NodeJS.ProcessEnv {
  const inCopy = (path: string): string => {
    if (!isAbsolute(path)) return path;
    const below = [relative(tree, path), relative(real(tree), real(path))].find(
      (way) => !isAbsolute(way) && way.split(sep)[0] !== '..',
    );
    return below === undefined ? path : join(copy, below);
  };
  const env = childEnvironment();
  for (const [name, value] of Object.entries(env)) {
    // These were read from the working tree's package.json.
    if (/^npm_package_/i.test(name)) env[name] = undefined;
    else if (LOCATIONS.has(name.toUpperCase()))
      env[name] = value?.split(delimiter).map(inCopy).join(delimiter);
  }
  return { ...env, PWD: cwd, INIT_CWD: cwd };
}

function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

// Under npx and `npm run`, PATH starts with the project's own programs. A reader never gets them.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { devNull } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import which from 'which';
import type { Job } from './agent.ts';
import { agentEnvironment } from './host.ts';
import { holds } from './surroundings.ts';

const IS_WINDOWS = process.platform === 'win32';

/** What decides where an agent's programs may come from. */
export type Reach = Pick<Job, 'root' | 'checkout' | 'access'>;

/** The environment of an agent. It is PATH that also finds the `node` behind a launcher. */
export function environmentFor(reach: Reach): NodeJS.ProcessEnv {
  const variables = Object.entries(agentEnvironment()).map(([name, value]) => [
    name,
    name.toUpperCase() === 'PATH' ? searchPath(reach) : value,
  ]);
  // npm's `codex.cmd` starts `node`, which cmd would otherwise look for in the repository first.
  return {
    ...Object.fromEntries(variables),
    ...(IS_WINDOWS && { NoDefaultCurrentDirectoryInExePath: '1' }),
  };
}

/** The words that start `program`. Windows starts no script by itself, so its first line is read. */
export function commandFor(program: string, reach: Reach): string[] {
  const file = findProgram(program, reach);
  if (!file || !IS_WINDOWS || /\.(exe|com|cmd|bat)$/i.test(file)) return [file ?? program];
  const name = /^#!\s*\S*\/(?:env +)?([\w.-]+)/.exec(readFileSync(file, 'utf8'))?.[1];
  const interpreter = name && findProgram(name, reach);
  return interpreter ? [interpreter, file] : [file];
}

/** The file that starts for `program`. One that has a folder is taken from the root, as it is. */
export function findProgram(program: string, reach: Reach): string | undefined {
  const { checkout: root = reach.root, access } = reach;
  if (basename(program) !== program) {
    const file = resolve(root, program);
    // On Windows, `which` takes only the endings that PATHEXT lists, and so no `rev.mjs`.
    const isScript = IS_WINDOWS && statSync(file, { throwIfNoEntry: false })?.isFile();
    return which.sync(file, { nothrow: true }) ?? (isScript ? file : undefined);
  }
  const path = searchPath(reach);
  const folders = path.split(delimiter).map((folder) => resolve(folder.replaceAll('"', '')));
  // On Windows, `which` also looks in the current folder.
  return (which.sync(program, { path, all: true, nothrow: true }) ?? [])
    .filter((file) => folders.includes(resolve(dirname(file))))
    .find((file) => access !== 'read-only' || !isInside(root, file));
}

function searchPath(reach: Reach): string {
  const { checkout: root = reach.root, access } = reach;
  const { PATH = '' } = process.env;
  if (access !== 'read-only') return PATH;
  const folders = PATH.split(delimiter).filter(
    (folder) => isAbsolute(folder) && !isInside(root, folder) && !isAddedByNpm(folder, root),
  );
  // An empty PATH would mean the current folder.
  return folders.join(delimiter) || devNull;
}

// npm also adds those of the folders above, such as the main worktree around a linked one.
function isAddedByNpm(folder: string, root: string): boolean {
  const above = resolve(folder, '../..');
  return resolve(folder) === join(above, 'node_modules/.bin') && isInside(above, root);
}

/** By its name, or by where its links lead. */
function isInside(folder: string, file: string): boolean {
  const real = (path: string) => (existsSync(path) ? realpathSync.native(path) : path);
  return holds(folder, file) || holds(real(folder), real(file));
}

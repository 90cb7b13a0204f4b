// Under npx and `npm run`, PATH starts with the project's own programs. A reader never gets them.
import { existsSync, realpathSync } from 'node:fs';
import { devNull } from 'node:os';
import { basename, delimiter, isAbsolute, join, relative, resolve, sep } from 'node:path';
import which from 'which';
import type { Job } from './agent.ts';
import { agentEnvironment } from './host.ts';

/** What decides where an agent's programs may come from. */
export type Reach = Pick<Job, 'root' | 'checkout' | 'access'>;

/** The environment of an agent. It is PATH that also finds the `node` behind a launcher. */
export function environmentFor(reach: Reach): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(agentEnvironment()).map(([name, value]) => [
      name,
      name.toUpperCase() === 'PATH' ? searchPath(reach) : value,
    ]),
  );
}

/** The file that starts for `program`. One that has a folder is taken from the root, as it is. */
export function findProgram(program: string, reach: Reach): string | undefined {
  const { checkout: root = reach.root, access } = reach;
  if (basename(program) !== program) {
    return which.sync(resolve(root, program), { nothrow: true }) ?? undefined;
  }
  const found = which.sync(program, { path: searchPath(reach), all: true, nothrow: true }) ?? [];
  return found.find((file) => access !== 'read-only' || !isInside(root, file));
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
  return [relative(folder, file), relative(real(folder), real(file))].some(
    (path) => path.split(sep)[0] !== '..' && !isAbsolute(path),
  );
}

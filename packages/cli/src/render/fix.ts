import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Fix } from '@ship-gate/core';
import { shellWord } from '@ship-gate/gate';
import { colour, printable } from '../terminal/text.ts';

const LOCAL_BIN = join('node_modules', '.bin', 'ship-gate');
// Quoted text is matched too, so that nothing in it is taken for a command.
const PROGRAMS = /'[^']*'|"[^"]*"|(?<=^|&& |\| )(ship-gate|git)(?= |$)(?! -C )/g;

/**
 * A fix as the user must type it. Libraries write `ship-gate` and `git` as if from `cwd`, and `mv`
 * as if from the root of the working tree. For another worktree they write `(cd FOLDER && …)`.
 */
export function runnable(fix: Fix, cwd: string): Fix {
  const target = resolve(cwd);
  const here = process.argv.some((word) => word.startsWith('-C')) ? process.cwd() : target;
  if (fix.command.startsWith('mv ')) {
    const root = (existsSync(target) && findAbove(realpathSync.native(target), '.git')) || target;
    return root === here ? fix : { ...fix, command: `(cd ${shellWord(root)} && ${fix.command})` };
  }
  const rest = fix.command.replace(PROGRAMS, '');
  const elsewhere = rest.includes('(cd ');
  const namesFolder = elsewhere || rest.includes(' -C ');
  const flag = here === target || namesFolder ? '' : ` -C ${shellWord(target)}`;
  const command = fix.command.replace(PROGRAMS, (text, program: string | undefined) => {
    if (!program) return text;
    if (program === 'git') return `git${flag}`;
    return `${!elsewhere && isInstalledFor(here) ? 'npx ship-gate' : fromAnywhere()}${flag}`;
  });
  return { ...fix, command };
}

/** One line for a fix that is already `runnable`. */
export function renderFix({ command, needsPerson }: Fix, label = 'Run'): string {
  return `  ${needsPerson ? 'A person can run' : label}:  ${colour.bold(printable(command))}`;
}

// npx downloads what it cannot find, so it is named only where the package is installed.
function isInstalledFor(here: string): boolean {
  // A package script may run in another folder than the one in which it was called for.
  return [here, process.env.INIT_CWD ?? here].every((folder) => findAbove(folder, LOCAL_BIN));
}

function fromAnywhere(): string {
  // A fix in a workflow's log is typed on another machine.
  if (isOnUsersPath() || process.env.GITHUB_ACTIONS === 'true') return 'ship-gate';
  return `node ${shellWord(process.argv[1] ?? '')}`;
}

// npm and husky add folders to our PATH that the user's shell does not have.
function isOnUsersPath(): boolean {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !join(folder, 'ship-gate').endsWith(LOCAL_BIN))
    .some((folder) => existsSync(join(folder, 'ship-gate')));
}

/** The nearest folder that holds `name`, from `folder` upwards. */
function findAbove(folder: string, name: string): string | undefined {
  if (existsSync(join(folder, name))) return folder;
  return folder === dirname(folder) ? undefined : findAbove(dirname(folder), name);
}

import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { type Fix, makeFix } from '@ship-gate/core';
import { quote } from 'shlex';
import { colour, printable } from '../terminal/text.ts';
import { withAuthor } from './author.ts';

const LOCAL_BIN = join('node_modules', '.bin', 'ship-gate');
const UNPLUGGED = join('.yarn', 'unplugged');
const TAKES_FOLDER = ['git', 'ship-gate'];

/** Spells a fix for the folder in which the user typed. `cwd` is the folder that we acted on. */
export function runnable({ steps, folder, needsPerson }: Fix, cwd: string): Fix {
  const here = process.argv.some((word) => word.startsWith('-C')) ? process.cwd() : resolve(cwd);
  const target = folder ?? resolve(cwd);
  const mustEnter =
    target !== here &&
    folder !== undefined &&
    steps.some(([program = '']) => !TAKES_FOLDER.includes(program));
  const flag = target === here || mustEnter ? [] : ['-C', target];
  const spelt = steps.map(([program = '', ...args]) => {
    if (!TAKES_FOLDER.includes(program)) return [program, ...args];
    const start = program === 'git' ? [program] : ownProgram(mustEnter ? target : here);
    return [...start, ...flag, ...(program === 'git' ? args : withAuthor(args))];
  });
  return makeFix(mustEnter ? [['cd', target], ...spelt] : spelt, { needsPerson });
}

/** A fix that is already `runnable`. Each step has its own line, since PowerShell 5 has no `&&`. */
export function renderFix({ steps, needsPerson }: Fix, label = 'Run'): string[] {
  const lead = `  ${needsPerson ? 'A person can run' : label}:  `;
  return steps.map((words, index) => {
    const line = colour.bold(printable(words.map(quote).join(' ')));
    return (index === 0 ? lead : ' '.repeat(lead.length)) + line;
  });
}

function ownProgram(here: string): string[] {
  if (isInstalledFor(here)) return ['npx', 'ship-gate'];
  // Plug'n'Play has no node_modules, and Yarn puts us on PATH only for its own children.
  if (process.argv[1]?.includes(UNPLUGGED) && findAbove(here, '.pnp.cjs'))
    return ['yarn', 'ship-gate'];
  // A fix in a workflow's log is typed on another machine.
  if (isOnUsersPath() || process.env.GITHUB_ACTIONS === 'true' || process.env.GITLAB_CI === 'true')
    return ['ship-gate'];
  return ['node', process.argv[1] ?? ''];
}

// npx downloads what it cannot find, so it is named only where the package is installed.
function isInstalledFor(here: string): boolean {
  // A package script may run in another folder than the one in which it was called for.
  return [here, process.env.INIT_CWD ?? here].every((folder) => findAbove(folder, LOCAL_BIN));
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

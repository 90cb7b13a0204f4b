import { resolve } from 'node:path';
import type { CommandArgument, WordPart } from 'unbash';

/** What a shell knows at one point of a script. */
export interface Shell {
  /** Every folder on the way here. The last may be one that only running the script would name. */
  folders: string[];
  /** The folders that `pushd` left. */
  stack: string[][];
  /** The variables that the script set, or unset. All count as exported. */
  variables: Record<string, string | undefined>;
  /** The variables that the script started with. */
  inherited: NodeJS.ProcessEnv;
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

export function startShell(cwd: string, inherited: NodeJS.ProcessEnv): Shell {
  return { folders: [resolve(cwd)], stack: [], variables: {}, inherited };
}

export function moveTo(shell: Shell, folder: string): Shell {
  return { ...shell, folders: [...shell.folders, resolve(...shell.folders.slice(-1), folder)] };
}

export function variable(shell: Shell, name: string): string | undefined {
  if (name === 'PWD') return shell.folders.at(-1);
  return Object.hasOwn(shell.variables, name) ? shell.variables[name] : shell.inherited[name];
}

export function isAssignment(word: string): boolean {
  return ASSIGNMENT.test(word);
}

/** Sets a variable for each of the words that reads NAME=VALUE. */
export function assign(shell: Shell, words: string[]): Shell {
  const pairs = words.map((word) => ASSIGNMENT.exec(word)?.slice(1)).filter((pair) => !!pair);
  return { ...shell, variables: { ...shell.variables, ...Object.fromEntries(pairs) } };
}

export function unset(shell: Shell, names: string[]): Shell {
  const pairs = names.map((name) => [name, undefined]);
  return { ...shell, variables: { ...shell.variables, ...Object.fromEntries(pairs) } };
}

/** The arguments that a word becomes. What is not known without running it stays as written. */
export function expand(word: CommandArgument, shell: Shell): string[] {
  if (word.type === 'Assignment') {
    return [
      `${word.name}=${word.value.type === 'Word' ? expand(word.value, shell).join(' ') : ''}`,
    ];
  }
  const text = word.parts?.map((part) => expandPart(part, shell)).join('') ?? word.value;
  if (/^~(\/|$)/.test(word.text)) return [(variable(shell, 'HOME') ?? '~') + text.slice(1)];
  return /^\$\{?\w+\}?$/.test(word.text) ? (text.match(/\S+/g) ?? []) : [text];
}

function expandPart(part: WordPart, shell: Shell): string {
  if (part.type === 'DoubleQuoted') return part.parts.map((it) => expandPart(it, shell)).join('');
  if ('value' in part) return part.value;
  const name = /^\$\{?(\w+)\}?$/.exec(part.text)?.[1];
  return (name && variable(shell, name)) ?? part.text;
}

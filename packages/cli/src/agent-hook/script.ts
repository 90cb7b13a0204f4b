// Reads what agents type: lists, pipes, `cd`, variables, `sh -c` and wrappers. Nothing is run.
import { homedir } from 'node:os';
import { resolve, win32 } from 'node:path';
import { type Command, type CommandArgument, forEachChild, parse, type SyntaxNode } from 'unbash';

/** What a shell knows at one point of a script. */
export interface Shell {
  /** Every folder on the way here. The last may be one that the script has yet to make. */
  folders: string[];
  /** The variables that the script set. All count as exported. */
  variables: Record<string, string>;
}

export interface GitCall {
  args: string[];
  shell: Shell;
}

const SHELLS = /^(ba|da|k|z)?sh$/;
const WRAPPERS =
  /^(command|cross-env|env|exec|nice|nohup|npm|npx|pnpm|sudo|time|timeout|xargs|yarn)$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/** Every call of git that a script may make, in order, on all of its branches. */
export function findGitCalls(script: string, cwd: string): GitCall[] {
  const calls: GitCall[] = [];
  visit(parse(script), { folders: [resolve(cwd)], variables: {} }, calls);
  return calls;
}

/** Where only running the script would name the folder, as in `cd "$(…)"`, the shell stays. */
export function moveTo(shell: Shell, folder: string): Shell {
  if (/[$`]/.test(folder)) return shell;
  // Git Bash writes C:\src as /c/src.
  const path = process.platform === 'win32' ? folder.replace(/^\/([a-z])(\/|$)/i, '$1:/') : folder;
  return { ...shell, folders: [...shell.folders, resolve(...shell.folders.slice(-1), path)] };
}

/** Adds the node's calls, and returns the shell as the node leaves it. */
function visit(node: SyntaxNode, before: Shell, calls: GitCall[]): Shell {
  let shell = before;
  forEachChild(node, (child) => {
    shell = visit(child, shell, calls);
  });
  // A `cd` inside a command's `$(…)` has no effect outside it, so `shell` is dropped here.
  if (node.type === 'Command') return visitCommand(node, before, calls);
  return node.type === 'Subshell' || node.type === 'Word' ? before : shell;
}

function visitCommand(command: Command, shell: Shell, calls: GitCall[]): Shell {
  const expandAll = (words: CommandArgument[]) => words.map((word) => expand(word, shell));
  const prefix = expandAll(command.prefix.filter((node) => node.type === 'Assignment'));
  if (!command.name) return assign(shell, prefix);

  const words = expandAll([command.name, ...command.args]);
  const programs = words.map((word) => win32.basename(word).replace(/\.exe$/i, ''));
  // A wrapper's options are not read: what it starts is the first git or shell among its words.
  const at = WRAPPERS.test(programs[0] ?? '')
    ? programs.findIndex((name) => name === 'git' || SHELLS.test(name))
    : 0;
  const [program = '', args] = [programs[at], words.slice(at + 1)];
  const own = assign(shell, [...prefix, ...words.slice(0, at)]);

  if (program === 'git') calls.push({ args, shell: own });
  if (program === 'eval') visit(parse(args.join(' ')), own, calls);
  if (SHELLS.test(program)) visit(parse(scriptOf(args, command)), own, calls);
  if (program === 'popd' || words.join(' ') === 'cd -')
    return moveTo(shell, shell.folders.at(-2) ?? '.');
  if (program === 'cd' || program === 'pushd') return moveTo(shell, args.at(-1) ?? homedir());
  if (program === 'export') return assign(shell, args);
  if (program !== 'unset') return shell;
  return assign(
    shell,
    args.map((name) => `${name}=`),
  );
}

/** What `sh -c SCRIPT` or `sh <<EOF` runs. A script in a file is not followed. */
function scriptOf(args: string[], { redirects }: Command): string {
  const flag = args.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
  return (
    (flag < 0 ? redirects.find((each) => each.type === 'HereDoc')?.body.text : args[flag + 1]) ?? ''
  );
}

function assign(shell: Shell, words: string[]): Shell {
  const pairs = words.map((word) => ASSIGNMENT.exec(word)?.slice(1)).filter((pair) => !!pair);
  return { ...shell, variables: { ...shell.variables, ...Object.fromEntries(pairs) } };
}

/** A variable that the script did not set stays as written. */
function expand(word: CommandArgument, shell: Shell): string {
  if (word.type === 'Assignment') {
    return `${word.name}=${word.value.type === 'Word' ? expand(word.value, shell) : ''}`;
  }
  const known = new Map(Object.entries({ HOME: homedir(), ...shell.variables }));
  return word.value.replace(
    /^~(?=\/|$)|\$\{?(\w+)\}?/g,
    (text, name = 'HOME') => known.get(name) ?? text,
  );
}

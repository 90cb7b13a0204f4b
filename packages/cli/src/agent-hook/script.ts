import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import { hasOption, readLeadingArguments } from './arguments.ts';
import { assign, expand, moveTo, type Shell, unset, variable } from './shell.ts';
import { type Call, unwrap } from './wrappers.ts';

const SHELLS = /^(ba|da|k|z)?sh$/;

/** Every program that a script may start, in order, on all of its branches. Nothing is run. */
export function readScript(script: string, shell: Shell): Call[] {
  const calls: Call[] = [];
  visit(parse(script), shell, calls);
  return calls;
}

/** Adds the node's calls, and returns the shell as the node leaves it. */
function visit(node: SyntaxNode, before: Shell, calls: Call[]): Shell {
  const isPipe = node.type === 'Pipeline' && node.commands.length > 1;
  let shell = before;
  forEachChild(node, (child) => {
    const after = visit(child, shell, calls);
    if (!isPipe) shell = after;
  });
  // Its children were words, whose substitutions run in shells of their own.
  if (node.type === 'Command') return visitCommand(node, before, calls);
  const isSubshell = node.type === 'Subshell' || (node.type === 'Statement' && node.background);
  return isSubshell || node.type === 'Word' ? before : shell;
}

function visitCommand(command: Command, shell: Shell, calls: Call[]): Shell {
  const assignments = command.prefix.filter((node) => node.type === 'Assignment');
  const own = assignments.reduce((known, word) => assign(known, expand(word, known)), shell);
  if (!command.name) return own;

  const words = [command.name, ...command.args].flatMap((word) => expand(word, shell));
  const call = unwrap(words, own);
  if (call.program === 'eval') return visit(parse(call.args.join(' ')), own, calls);
  if (SHELLS.test(call.program)) visit(parse(scriptOf(call, command, shell)), call.shell, calls);
  else calls.push(call);
  return afterBuiltin(call, shell);
}

/** What `sh -c SCRIPT` or `sh <<EOF` runs. A script in a file is not followed. */
function scriptOf({ args }: Call, { redirects }: Command, shell: Shell): string {
  const read = readLeadingArguments(args, ['o', 'O', 'rcfile', 'init-file']);
  if (hasOption(read, 'c')) return read.operands[0] ?? '';
  if (read.operands.length > 0 && !hasOption(read, 's')) return '';
  const input = redirects.findLast(({ type }) => type !== 'Redirect');
  if (input?.type === 'HereDoc') return input.body.text;
  return input?.target ? expand(input.target, shell).join(' ') : '';
}

function afterBuiltin({ program, args }: Call, shell: Shell): Shell {
  const { folders, stack } = shell;
  const target = () => readLeadingArguments(args, []).operands[0] ?? variable(shell, 'HOME') ?? '.';
  switch (program) {
    case 'cd':
      return moveTo(shell, target() === '-' ? (folders.at(-2) ?? '.') : target());
    case 'pushd':
      return { ...moveTo(shell, target()), stack: [...stack, folders] };
    case 'popd':
      return { ...shell, folders: stack.at(-1) ?? folders, stack: stack.slice(0, -1) };
    case 'export':
    case 'declare':
    case 'typeset':
    case 'local':
      return assign(shell, args);
    case 'unset':
      return unset(shell, args);
    default:
      return shell;
  }
}

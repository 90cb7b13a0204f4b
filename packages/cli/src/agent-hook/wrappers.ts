import { win32 } from 'node:path';
import { type Arguments, hasOption, optionValues, readLeadingArguments } from './arguments.ts';
import { assign, isAssignment, moveTo, type Shell, unset } from './shell.ts';

/** One program that a script starts. */
export interface Call {
  /** Without its folder or `.exe`. */
  program: string;
  args: string[];
  shell: Shell;
}

/** Programs that start the command in their operands, with their options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    builtin: '',
    command: '',
    'cross-env': '',
    doas: 'u C',
    env: 'u unset C chdir',
    exec: 'a',
    nice: 'n adjustment',
    nohup: '',
    npx: 'p package',
    'npm exec': 'package w workspace',
    'pnpm exec': '',
    'yarn exec': '',
    setsid: '',
    stdbuf: 'i o e',
    sudo: 'u user g group h host p prompt C D chdir R T U',
    time: 'f format o output',
    timeout: 'k kill-after s signal',
    xargs: 'a d E I L n P s',
  }),
);

/** The call that is left when `env`, `sudo` and their like have done their part. */
export function unwrap([name = '', ...args]: string[], shell: Shell): Call {
  const program = win32.basename(name).replace(/\.exe$/i, '');
  const isExec = args[0] === 'exec' && WRAPPERS.has(`${program} exec`);
  const valued = WRAPPERS.get(isExec ? `${program} exec` : program);
  if (valued === undefined) return { program, args, shell };

  const read = readLeadingArguments(args.slice(isExec ? 1 : 0), valued.split(' '));
  const operands = read.operands.slice(program === 'timeout' ? 1 : 0);
  const start = operands.findIndex((word) => !isAssignment(word));
  if (start < 0) return { program, args, shell };
  const inner = assign(withOptions(program, read, shell), operands.slice(0, start));
  return unwrap(operands.slice(start), inner);
}

function withOptions(program: string, read: Arguments, shell: Shell): Shell {
  if (program === 'sudo') return optionValues(read, 'D', 'chdir').reduce(moveTo, shell);
  if (program !== 'env') return shell;
  const kept = hasOption(read, 'i', 'ignore-environment')
    ? { ...shell, variables: {}, inherited: {} }
    : unset(shell, optionValues(read, 'u', 'unset'));
  return optionValues(read, 'C', 'chdir').reduce(moveTo, kept);
}

import {
  type Arguments,
  hasOption,
  optionValues,
  readArguments,
  readLeadingArguments,
} from './arguments.ts';
import { moveTo, type Shell, variable } from './shell.ts';
import type { Call } from './wrappers.ts';

/** Where git is started, and what it is told there about the repository. */
interface Place {
  shell: Shell;
  gitDir: string | undefined;
}

export interface Push extends Place {
  kind: 'push';
  hasNoVerify: boolean;
  /** The settings from `-c` and `--config-env` that can move the hooks, as KEY=VALUE. */
  settings: string[];
}

/** A `git config` that writes `core.hooksPath`. It lasts, so the push may come in any later call. */
export interface HooksPathChange extends Place {
  kind: 'hooks-path';
  /** Undefined where it is removed. */
  value: string | undefined;
  isGlobal: boolean;
}

export type GitCall = Push | HooksPathChange;

const GIT_VALUED = ['C', 'c', 'config-env', 'git-dir', 'work-tree', 'namespace', 'attr-source'];
const PUSH_VALUED = ['o', 'push-option', 'repo', 'receive-pack', 'exec', 'recurse-submodules'];
const CONFIG_VALUED = ['f', 'file', 'blob', 't', 'type', 'default', 'comment', 'value'];

/** The calls that bear on the gate. */
export function findGitCalls(calls: Call[]): GitCall[] {
  const found = calls.flatMap((call) => (call.program === 'git' && readGitCall(call)) || []);
  const global = found.filter((call) => call.kind === 'hooks-path' && call.isGlobal);
  // A change for all repositories also reaches each one that is pushed from.
  const reached = found.flatMap(({ kind, shell, gitDir }) =>
    kind === 'push' ? global.map((change) => ({ ...change, shell, gitDir })) : [],
  );
  return [...found, ...reached];
}

function readGitCall({ args, shell }: Call): GitCall | undefined {
  const own = readLeadingArguments(args, GIT_VALUED);
  const [command, ...rest] = own.operands;
  const place = {
    shell: optionValues(own, 'C').reduce(moveTo, shell),
    gitDir: optionValues(own, 'git-dir').at(-1) ?? shell.variables.GIT_DIR,
  };
  if (command === 'push') return readPush(own, readArguments(rest, PUSH_VALUED), place);
  return command === 'config' ? readConfig(readArguments(rest, CONFIG_VALUED), place) : undefined;
}

function readPush(own: Arguments, push: Arguments, place: Place): Push | undefined {
  // Git takes any prefix of an option that names no other, and the last of a pair wins.
  const last = (pair: RegExp) => push.options.findLast(({ name }) => pair.test(name))?.name;
  const isDryRun = /^(n$|dr)/.test(last(/^(n|(no-)?dr(y(-(r(un?)?)?)?)?)$/) ?? '');
  if (isDryRun || hasOption(push, 'h', 'help')) return undefined;

  const fromVariables = optionValues(own, 'config-env').map((setting) =>
    setting.replace(/[^=]*$/, (name) => variable(place.shell, name) ?? `$${name}`),
  );
  return {
    ...place,
    kind: 'push',
    hasNoVerify: last(/^(no-)?veri(fy?)?$/)?.startsWith('no-') === true,
    settings: [...optionValues(own, 'c'), ...fromVariables].filter((setting) =>
      /^(core\.hookspath(=|$)|include(if)?\.)/i.test(setting),
    ),
  };
}

function readConfig(config: Arguments, place: Place): HooksPathChange | undefined {
  // Git 2.46 gave each action a subcommand, beside its option.
  const hasSubcommand = /^(get|set|unset|(remove|rename)-section)$/.test(config.operands[0] ?? '');
  const actions = [
    ...config.operands.slice(0, hasSubcommand ? 1 : 0),
    ...config.options.map(({ name }) => name),
  ];
  const does = (action: RegExp) => actions.some((name) => action.test(name));
  const [key = '', value] = config.operands.slice(hasSubcommand ? 1 : 0);
  const isOtherFile = optionValues(config, 'f', 'file').some((file) => !file.endsWith('config'));
  if (does(/^get/) || isOtherFile) return undefined;

  const isKey = key.toLowerCase() === (does(/-section$/) ? 'core' : 'core.hookspath');
  const removes = does(/^unset|-section$/);
  if (!isKey || (!removes && value === undefined)) return undefined;
  const isGlobal = does(/^(global|system)$/);
  return { ...place, kind: 'hooks-path', value: removes ? undefined : value, isGlobal };
}

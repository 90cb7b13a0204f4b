import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode, type Options, openRepository, type Repository } from '@ship-gate/core';
import { CONFIG_FILE } from '@ship-gate/gate/config';
import { hasScripts } from '../setup/hook.ts';
import { gitSetting } from '../setup/project.ts';
import { type Arguments, optionValues, readArguments } from './arguments.ts';
import { findGitCalls, moveTo, type Shell } from './script.ts';

/** How a command would get past the pre-push hook, and the word that does it. */
export interface Bypass {
  code: 'no-verify' | 'hook-switch' | 'hooks-path' | 'hooks-path-saved';
  word: string;
}

const GIT_VALUED = ['C', 'c', 'config-env', 'git-dir', 'work-tree', 'namespace', 'attr-source'];
const PUSH_VALUED = ['o', 'push-option', 'repo', 'receive-pack', 'exec', 'recurse-submodules'];
const SWITCH = /^(HUSKY=0|LEFTHOOK=(0|false)|SKIP_SIMPLE_GIT_HOOKS=1)$/;
const SETTING = /\b(core\.hookspath|hook\.(ship-gate|pre-push)(\.\w+)?|include\.path)\b/i;

/** The first way in which a shell script skips the gate, and the root of that repository. */
export async function findBypass(
  script: string,
  { cwd = '.', signal }: Options,
): Promise<(Bypass & { root: string }) | undefined> {
  for (const { args, shell } of findGitCalls(script, cwd)) {
    const { end } = readArguments(args, GIT_VALUED);
    const own = readArguments(args.slice(0, end), GIT_VALUED);
    const [command, ...rest] = args.slice(end);
    if (command !== 'push' && command !== 'config') continue;
    const { folders } = optionValues(own, 'C').reduce(moveTo, shell);
    // The script may yet make the folder, as in `git worktree add w && cd w && git push`. A push is
    // then judged by the folder before it. A `git config` is let be: it may be for a new
    // repository.
    const folder = folders
      .slice(command === 'push' ? 0 : -1)
      .findLast((path) => existsSync(`${path}/.`));
    const repository = folder && (await openGated({ cwd: folder, signal }));
    if (!repository) continue;
    const bypass =
      command === 'push'
        ? judgePush(own, readArguments(rest, PUSH_VALUED), shell)
        : await judgeConfig(readArguments(rest, ['f', 'file', 'type']), repository);
    if (bypass) return { ...bypass, root: repository.root };
  }
  return undefined;
}

async function openGated(options: Options): Promise<Repository | undefined> {
  try {
    const repository = await openRepository(options);
    // A branch from before the set-up has no config, and is gated all the same.
    return existsSync(join(repository.root, CONFIG_FILE)) || hasScripts(repository)
      ? repository
      : undefined;
  } catch (error) {
    if (hasCode(error, 'not-a-repository', 'no-working-tree', 'git-failed')) return undefined;
    throw error;
  }
}

function judgePush(own: Arguments, push: Arguments, { variables }: Shell): Bypass | undefined {
  // Git takes any prefix of an option that names no other, and the last of a pair wins.
  const last = (pair: RegExp) => push.options.findLast(({ name }) => pair.test(name))?.name ?? '';
  if (/^(n$|dr|h)/.test(last(/^(n|h|help|(no-)?dr[-yrun]*)$/))) return undefined;
  if (last(/^(no-)?veri(fy?)?$/).startsWith('no-'))
    return { code: 'no-verify', word: '--no-verify' };

  const assignments = Object.entries(variables).map((pair) => pair.join('='));
  const hookSwitch = assignments.find((assignment) => SWITCH.test(assignment));
  if (hookSwitch) return { code: 'hook-switch', word: hookSwitch };
  const settings = [
    ...optionValues(own, 'c', 'config-env'),
    ...assignments.filter((each) => each.startsWith('GIT_CONFIG_')),
  ];
  const word = SETTING.exec(settings.join('\n'))?.[0];
  return word ? { code: 'hooks-path', word } : undefined;
}

/** A setting lasts, so the push may come in any later command. */
async function judgeConfig(config: Arguments, repository: Repository): Promise<Bypass | undefined> {
  // Git 2.46 gave each action a subcommand, beside its option.
  const at = /^(get|set|unset|(remove|rename)-section)$/.test(config.operands[0] ?? '') ? 1 : 0;
  const actions = [...config.operands.slice(0, at), ...config.options.map(({ name }) => name)];
  const does = (action: RegExp) => actions.some((name) => action.test(name));
  const [key = '', value] = config.operands.slice(at);
  const isOtherFile = optionValues(config, 'f', 'file').some((file) => !file.endsWith('config'));
  const removes = does(/^unset|-section$/);
  if (!SETTING.test(key) || does(/^get/) || isOtherFile || (!removes && value === undefined))
    return undefined;

  const present = removes ? '' : await gitSetting(repository, '--local', key);
  // The clone's own setting wins over a global one.
  if (present && (present === value || does(/^(global|system)$/))) return undefined;
  return { code: 'hooks-path-saved', word: key };
}

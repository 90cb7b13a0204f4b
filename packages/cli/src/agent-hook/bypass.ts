import { join, resolve } from 'node:path';
import type { Options } from '@ship-gate/core';
import { readText } from '@ship-gate/gate/files';
import { SWITCHES } from '../setup/switches.ts';
import { findGatedRepository, type GatedRepository } from './gated-repository.ts';
import { findGitCalls, type HooksPathChange, type Push } from './git-calls.ts';
import { readScript } from './script.ts';
import { startShell, variable } from './shell.ts';

/** How a command would get past the pre-push hook. */
export type Bypass =
  | { code: 'no-verify' | 'hooks-path' | 'hooks-path-saved' }
  | { code: 'hook-switch'; name: string; value: string; isInherited: boolean };

const GET_HOOKS_PATH = ['config', '--type=path', '--get', 'core.hooksPath'];

/** The first way in which a shell script skips the gate, and the root of that repository. */
export async function findBypass(
  script: string,
  { cwd = '.', signal }: Options,
): Promise<(Bypass & { root: string }) | undefined> {
  for (const call of findGitCalls(readScript(script, startShell(cwd, process.env)))) {
    const repository = await findGatedRepository(call, signal);
    if (!repository) continue;
    const hooks = hooksFolder(repository, await repository.ask(GET_HOOKS_PATH));
    const bypass =
      call.kind === 'push'
        ? await judgePush(call, repository, hooks)
        : await judgeChange(call, repository, hooks);
    if (bypass) return { ...bypass, root: repository.root };
  }
  return undefined;
}

async function judgePush(
  { hasNoVerify, settings, shell }: Push,
  repository: GatedRepository,
  hooks: string,
): Promise<Bypass | undefined> {
  if (hasNoVerify) return { code: 'no-verify' };
  for (const [name, off] of Object.entries(SWITCHES)) {
    const value = variable(shell, name) ?? '';
    const isInherited = !Object.hasOwn(shell.variables, name);
    // The user may have turned off a hook manager that this repository does not use.
    if (off.test(value) && (!isInherited || readsVariable(hooks, name))) {
      return { code: 'hook-switch', name, value, isInherited };
    }
  }

  // Git itself says what all the ways of passing it a setting come to.
  const variables = Object.entries(shell.variables).flatMap(([name, value]) =>
    name.startsWith('GIT_CONFIG_') && value !== undefined ? [[name, value]] : [],
  );
  const args = [...settings.flatMap((setting) => ['-c', setting]), ...GET_HOOKS_PATH];
  const moved = hooksFolder(repository, await repository.ask(args, Object.fromEntries(variables)));
  return moved === hooks ? undefined : { code: 'hooks-path' };
}

async function judgeChange(
  { value, isGlobal }: HooksPathChange,
  repository: GatedRepository,
  hooks: string,
): Promise<Bypass | undefined> {
  // Under the relay, the clone's own setting is not the one that git goes by.
  const own = await repository.ask(['config', '--local', 'core.hooksPath']);
  if (own && (isGlobal || value === own)) return undefined;
  return hooksFolder(repository, value) === hooks ? undefined : { code: 'hooks-path-saved' };
}

function hooksFolder({ root, ownHooksFolder }: GatedRepository, setting?: string): string {
  return setting === undefined ? ownHooksFolder : resolve(root, setting);
}

/** Husky's shims leave their work to the file `h`. */
function readsVariable(hooks: string, name: string): boolean {
  return ['pre-push', 'h'].some((file) => readText(join(hooks, file))?.includes(name));
}

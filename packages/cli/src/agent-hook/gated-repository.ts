import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { type GitOptions, git } from '@ship-gate/core';
import { CONFIG_FILE } from '@ship-gate/gate/config';
import { SCRIPT } from '../setup/hook-file.ts';
import type { GitCall } from './git-calls.ts';

/** A repository that uses ship-gate. Folders are absolute. */
export interface GatedRepository {
  root: string;
  /** Where git looks for hooks unless `core.hooksPath` is set. */
  ownHooksFolder: string;
  /** What git prints there, or undefined where it has no answer. */
  ask(args: string[], env?: GitOptions['env']): Promise<string | undefined>;
}

/** The repository that a call of git would act on, if it uses ship-gate. */
export async function findGatedRepository(
  { kind, shell, gitDir }: GitCall,
  signal?: AbortSignal,
): Promise<GatedRepository | undefined> {
  // For a folder that is computed or yet to be made, the best guess is the one before it.
  const here = shell.folders.findLast(isFolder);
  if (!here) return undefined;
  // But a setting in a new folder elsewhere belongs to a repository that is yet to be made too.
  const target = relative(here, shell.folders.at(-1) ?? here);
  if (kind === 'hooks-path' && /^\.\.[^$`]*$/.test(target)) return undefined;
  const named = gitDir && isFolder(resolve(here, gitDir)) && resolve(here, gitDir);
  const folder = named ? dirname(named) : here;
  const ask: GatedRepository['ask'] = async (args, env) => {
    const all = named ? ['--git-dir', named, ...args] : args;
    const output = await git({ root: folder, signal }, all, { env, okExitCodes: [1, 128] });
    return output.length > 0 ? output.toString().replace(/\n$/, '') : undefined;
  };

  const [commonDir, toplevel] = await Promise.all([
    ask(['rev-parse', '--git-common-dir']),
    ask(['rev-parse', '--show-toplevel']),
  ]);
  if (!commonDir) return undefined;
  const ownHooksFolder = resolve(realpathSync.native(folder), commonDir, 'hooks');
  const root = resolve(toplevel ?? folder);
  // A branch from before the set-up has no config, and is gated by this copy of the script.
  const script = statSync(join(ownHooksFolder, SCRIPT), { throwIfNoEntry: false });
  const isGated = existsSync(join(root, CONFIG_FILE)) || (script?.size ?? 0) > 0;
  return isGated ? { root, ownHooksFolder, ask } : undefined;
}

function isFolder(path: string): boolean {
  // The dot makes a file fail too.
  return existsSync(`${path}/.`);
}

import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { childEnvironment, git, type Repository, ShipGateError } from '@ship-gate/core';
import { withDir } from 'tmp-promise';
import { contentOf, type SetupAction } from './edit.ts';
import { hooksIn, isHusky } from './hook-file.ts';
import { findLefthookConfig } from './lefthook.ts';
import { gitSetting, isInWorkingTree, type Project, shortPath } from './project.ts';

const OTHER_MANAGERS = /simple-git-hooks|pre-commit-config/;
const NOTE = 'ship-gate.husky';

/**
 * The folder of husky's shims, where git goes through husky or should. Husky turns every other hook
 * off, so it comes in only where there is none. A project with no `.husky` gets one only with
 * `mayAdd`.
 */
export function findShims(project: Project, mayAdd: boolean): string | undefined {
  const { repository, packageFolder, hooksFolder, hasHooksPath } = project;
  if (usesHusky(project)) return hooksFolder;
  if (hasHooksPath || hooksIn(hooksFolder).length > 0) return undefined;
  const present = [packageFolder ?? repository.root, repository.root].find((folder) =>
    existsSync(join(folder, '.husky')),
  );
  if (present) return join(present, '.husky/_');
  if (!mayAdd || !packageFolder || findLefthookConfig(repository)) return undefined;
  const signs = [readdirSync(repository.root), readdirSync(packageFolder), manifestOf(project)];
  return OTHER_MANAGERS.test(signs.join()) ? undefined : join(repository.root, '.husky/_');
}

export function hasShims(shims: string): boolean {
  return existsSync(join(shims, 'h'));
}

/** Git deletes the shims when it leaves a commit that tracked them, and a new worktree has none. */
export function lacksShims(project: Project): boolean {
  const { hooksFolder } = project;
  return usesHusky(project) && existsSync(dirname(hooksFolder)) && !hasShims(hooksFolder);
}

export async function turnOnHusky(
  { repository, hooksFolder }: Project,
  shims: string,
): Promise<SetupAction[]> {
  const target = shortPath(repository, shims);
  const steps: SetupAction[] = [];
  if (!hasShims(shims)) {
    // In the project's root, Windows would give husky a git.exe that lies there.
    await withDir(
      async ({ path }) => {
        await git({ root: path }, ['init', '--quiet', '--template=']);
        runHusky(path);
        cpSync(join(path, '.husky/_'), shims, { recursive: true, force: false });
      },
      { unsafeCleanup: true },
    ).catch((error: Error) => {
      throw error instanceof ShipGateError ? error : huskyFailed(error.message);
    });
    steps.push({ action: 'created', target, why: "husky's shims, which git ignores" });
  }
  if (hooksFolder === shims) return steps;
  await git(repository, ['config', '--local', 'core.hooksPath', target]);
  return [
    ...steps,
    { action: 'set', target: 'core.hooksPath', why: 'git runs hooks through husky' },
  ];
}

/** Notes for `init --remove` that husky was off in this clone until now. */
export async function noteHusky(repository: Repository, shims: string): Promise<void> {
  await git(repository, ['config', '--local', NOTE, lastWritten(shims)]);
}

/** Whether `init` turned husky on, and nobody has installed it or written a hook for it since. */
export async function isHuskyAsInitLeftIt(project: Project): Promise<boolean> {
  const { repository, hooksFolder } = project;
  if (!usesHusky(project) || !hasShims(hooksFolder)) return false;
  return (await gitSetting(repository, '--local', NOTE)) === lastWritten(hooksFolder);
}

/** Unless `wasOff`, husky stays where the project installs it itself, or has hooks for it to run. */
export async function turnOffHusky(project: Project, wasOff: boolean): Promise<SetupAction[]> {
  const { repository, hooksFolder } = project;
  const folder = dirname(hooksFolder);
  if (!usesHusky(project)) return [];
  const hasHooks = existsSync(folder) && readdirSync(folder).some((name) => name !== '_');
  if (!wasOff && (hasHooks || manifestOf(project).includes('husky'))) return [];
  await git(repository, ['config', '--local', '--unset-all', 'core.hooksPath'], {
    okExitCodes: [5],
  });
  const [target, why] = hasHooks
    ? [hooksFolder, 'husky is off, as before init']
    : [folder, 'has no hooks left'];
  rmSync(target, { recursive: true, force: true });
  return [{ action: 'removed', target: shortPath(repository, target), why }];
}

function usesHusky({ repository, hooksFolder }: Project): boolean {
  return isHusky(hooksFolder) && isInWorkingTree(repository, hooksFolder);
}

/** When a hook was last edited, or husky last installed: each install writes its `h` anew. */
function lastWritten(shims: string): string {
  const files = [...readdirSync(dirname(shims)), '_/h'].map((name) => join(dirname(shims), name));
  return String(Math.max(...files.map((file) => lstatSync(file).mtimeMs)));
}

function runHusky(cwd: string): void {
  // Our own husky: under pnpm and Yarn it is not on the project's PATH.
  const program = join(dirname(createRequire(import.meta.url).resolve('husky')), 'bin.js');
  const env = { ...childEnvironment(), HUSKY: undefined };
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [program], {
    cwd,
    env,
    encoding: 'utf8',
  });
  // Husky reports a failure on stdout, with exit code 0.
  if (status === 0 && stdout === '') return;
  throw huskyFailed(error?.message ?? stdout + stderr);
}

function huskyFailed(cause: string): ShipGateError {
  return new ShipGateError('husky-failed', `Husky could not install its hooks: ${cause}`);
}

function manifestOf({ repository, packageFolder }: Project): string {
  return String(contentOf(join(packageFolder ?? repository.root, 'package.json')) ?? '');
}

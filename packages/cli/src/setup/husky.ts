import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { childEnvironment, git, ShipGateError } from '@ship-gate/core';
import { withDir } from 'tmp-promise';
import { contentOf, type Step } from './edit.ts';
import { hooksIn, isHusky } from './hook-file.ts';
import { findLefthookConfig } from './lefthook.ts';
import { isInWorkingTree, type Project, shortPath } from './project.ts';

const OTHER_MANAGERS = /simple-git-hooks|pre-commit-config/;

/**
 * The folder of husky's shims, where git goes through husky or should. Husky turns every other hook
 * off, so it comes in only where there is none. Only with `mayAdd` in a project that lacks it.
 */
export function findShims(project: Project, mayAdd: boolean): string | undefined {
  const { repository, packageFolder, hooksFolder, hasHooksPath } = project;
  if (isHusky(hooksFolder) && isInWorkingTree(repository, hooksFolder)) return hooksFolder;
  if (hasHooksPath || hooksIn(hooksFolder).length > 0) return undefined;
  const present = [packageFolder ?? repository.root, repository.root].find((folder) =>
    existsSync(join(folder, '.husky')),
  );
  if (present) return join(present, '.husky/_');
  if (!mayAdd || !packageFolder || findLefthookConfig(repository)) return undefined;
  const signs = [readdirSync(repository.root), readdirSync(packageFolder), manifestOf(project)];
  return OTHER_MANAGERS.test(signs.join()) ? undefined : join(repository.root, '.husky/_');
}

export async function turnOnHusky(
  { repository, hooksFolder }: Project,
  shims: string,
): Promise<Step[]> {
  const target = shortPath(repository, shims);
  const steps: Step[] = [];
  if (!existsSync(join(shims, 'h'))) {
    // In the project's root, Windows would give husky a git.exe that lies there.
    await withDir(
      async ({ path }) => {
        await git({ root: path }, ['init', '--quiet', '--template=']);
        runHusky(path);
        cpSync(join(path, '.husky/_'), shims, { recursive: true, force: false });
      },
      { unsafeCleanup: true },
    );
    steps.push({ action: 'created', target, why: "husky's shims, which git ignores" });
  }
  if (hooksFolder === shims) return steps;
  await git(repository, ['config', '--local', 'core.hooksPath', target]);
  return [
    ...steps,
    { action: 'set', target: 'core.hooksPath', why: 'git runs hooks through husky' },
  ];
}

/** Husky stays where the project installs it itself, or has hooks for it to run. */
export async function turnOffHusky(project: Project): Promise<Step[]> {
  const { repository, hooksFolder } = project;
  const folder = dirname(hooksFolder);
  if (!isHusky(hooksFolder) || !isInWorkingTree(repository, hooksFolder)) return [];
  const names = existsSync(folder) ? readdirSync(folder) : [];
  if (names.some((name) => name !== '_') || manifestOf(project).includes('husky')) return [];
  await git(repository, ['config', '--local', '--unset-all', 'core.hooksPath'], {
    okExitCodes: [5],
  });
  rmSync(folder, { recursive: true, force: true });
  return [{ action: 'removed', target: shortPath(repository, folder), why: 'has no hooks left' }];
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
  const cause = error?.message ?? stdout + stderr;
  throw new ShipGateError('husky-failed', `Husky could not install its hooks: ${cause}`);
}

function manifestOf({ repository, packageFolder }: Project): string {
  return String(contentOf(join(packageFolder ?? repository.root, 'package.json')) ?? '');
}

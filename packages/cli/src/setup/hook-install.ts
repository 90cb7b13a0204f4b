import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { childEnvironment, git, type Repository, ShipGateError } from '@ship-gate/core';
import { quote as shellWord } from 'shlex';
import { isExecutable, type Step } from './edit.ts';
import { SCRIPT_IN_GIT_FOLDER } from './hook-file.ts';
import { huskyFile, ownFile, PROGRAM } from './own-package.ts';
import { gitSetting, type Project, shortPath } from './project.ts';
import { RELAY_SCRIPT } from './relay.ts';

/** Has husky write its shims and point git at them, unless both are done. */
export async function turnOnHusky(project: Project, huskyFolder: string): Promise<Step[]> {
  const { repository } = project;
  const shims = join(huskyFolder, '_');
  const shim = join(shims, 'pre-push');
  const steps: Step[] = [];
  if (!existsSync(shim) || !existsSync(join(shims, 'h'))) {
    runHusky(repository, shortPath(repository, huskyFolder));
    steps.push({ action: 'created', target: shortPath(repository, shims), why: "husky's shims" });
  }
  if (!isExecutable(shim)) {
    chmodSync(shim, 0o755);
    steps.push({ action: 'updated', target: shortPath(repository, shim), why: 'made executable' });
  }
  if (project.hooksFolder !== shims) {
    await git(repository, ['config', '--local', 'core.hooksPath', shortPath(repository, shims)]);
    steps.push({ action: 'set', target: 'core.hooksPath', why: 'git runs hooks through husky' });
  }
  return steps;
}

function runHusky(repository: Repository, folder: string): void {
  // Husky works only from the root, and reports a failure on stdout with exit code 0.
  const args = [huskyFile('bin.js'), folder];
  const { status, stdout, stderr, error } = spawnSync(process.execPath, args, {
    cwd: repository.root,
    env: { ...childEnvironment(), HUSKY: undefined },
    encoding: 'utf8',
  });
  if (status === 0 && stdout === '') return;
  const cause = error?.message ?? stdout + stderr;
  throw new ShipGateError('husky-failed', `Husky could not install its hooks: ${cause}`);
}

/**
 * Recent versions of git also run hooks that the config names; older ones ignore the setting. It
 * gates a branch from before the set-up where no relay does, as under lefthook.
 */
export async function coverOldBranches({ repository }: Project, script: string): Promise<Step[]> {
  const hasRelay = `test -f "$(git rev-parse --git-path hooks/${RELAY_SCRIPT})"`;
  const hasScript = `test -f ${shellWord(shortPath(repository, script))}`;
  const hasHook = 'test -x "$(git rev-parse --git-path hooks/pre-push)"';
  const command = `${hasRelay} || ${hasScript} && ${hasHook} || sh ${SCRIPT_IN_GIT_FOLDER}`;
  const settings = { command, event: 'pre-push' };
  return setLocally(repository, 'hook.ship-gate', settings, 'gates branches that lack the hook');
}

/** Notes where Node and the command are, for a GUI client whose PATH has neither. */
export async function noteProgram({ repository, packageFolder }: Project): Promise<Step[]> {
  // Under pnpm our real path holds a version; the one in the project outlasts an upgrade.
  const inProject = join(packageFolder ?? repository.root, 'node_modules/ship-gate', PROGRAM);
  const program = existsSync(inProject) ? inProject : ownFile(PROGRAM);
  const settings = {
    node: shortPath(repository, process.execPath),
    program: shortPath(repository, program),
  };
  return setLocally(repository, 'ship-gate', settings, 'where the hook finds Node and ship-gate');
}

async function setLocally(
  repository: Repository,
  section: string,
  settings: Record<string, string>,
  why: string,
): Promise<Step[]> {
  let hasChanged = false;
  for (const [name, value] of Object.entries(settings)) {
    const key = `${section}.${name}`;
    if ((await gitSetting(repository, '--local', key)) === value) continue;
    await git(repository, ['config', '--local', key, value]);
    hasChanged = true;
  }
  return hasChanged ? [{ action: 'set', target: `${section}.*`, why }] : [];
}

import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { childEnvironment, git, type Repository, ShipGateError } from '@ship-gate/core';
import { isExecutable, type Step } from './edit.ts';
import { huskyProgram, ownFile, PROGRAM } from './own-package.ts';
import { askGit, gitSetting, isInWorkingTree, type Project, shortPath } from './project.ts';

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
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [huskyProgram(), folder], {
    cwd: repository.root,
    env: { ...childEnvironment(), HUSKY: undefined },
    encoding: 'utf8',
  });
  if (status === 0 && stdout === '') return;
  const cause = error?.message ?? stdout + stderr;
  throw new ShipGateError('husky-failed', `Husky could not install its hooks: ${cause}`);
}

/** Notes where Node and the command are, for a GUI client whose PATH has neither. */
export async function noteProgram({ repository, packageFolder }: Project): Promise<Step[]> {
  // Under pnpm our real path holds a version; the one in the project outlasts an upgrade.
  const inProject = join(packageFolder ?? repository.root, 'node_modules/ship-gate', PROGRAM);
  const program = existsSync(inProject) ? inProject : ownFile(PROGRAM);
  const changed = [
    await setLocally(repository, 'ship-gate.node', shortPath(repository, process.execPath)),
    await setLocally(repository, 'ship-gate.program', shortPath(repository, program)),
  ];
  const why = 'where the hook finds Node and ship-gate';
  return changed.includes(true) ? [{ action: 'set', target: 'ship-gate.*', why }] : [];
}

async function setLocally(repository: Repository, key: string, value: string): Promise<boolean> {
  if ((await gitSetting(repository, '--local', key)) === value) return false;
  await git(repository, ['config', '--local', key, value]);
  return true;
}

/** The hook's files that belong in a commit, as paths from the root. */
export async function filesToCommit(
  repository: Repository,
  files: string[],
  huskyFolder: string | undefined,
): Promise<string[]> {
  const paths: string[] = [];
  for (const file of files.filter((each) => isInWorkingTree(repository, each))) {
    const path = shortPath(repository, file);
    if (!(await askGit(repository, 'check-ignore', '--', `./${path}`))) paths.push(path);
  }
  if (!huskyFolder) return paths;
  // Husky ignores its shims. They go in too, unless the user ignores the hook itself.
  const shims = join(huskyFolder, '_');
  if (!paths.includes(shortPath(repository, join(huskyFolder, 'pre-push')))) return paths;
  const names = existsSync(shims) ? readdirSync(shims) : [];
  return [...paths, ...names.map((name) => shortPath(repository, join(shims, name)))];
}

/** An untracked hook is missing from a new worktree, and `git clean` or `git stash` removes it. */
export async function stage(repository: Repository, paths: string[]): Promise<Step[]> {
  if (paths.length === 0) return [];
  const entries = () => askGit(repository, '--literal-pathspecs', 'ls-files', '-s', '--', ...paths);
  const before = await entries();
  const programs = paths.filter((path) => isExecutable(join(repository.root, path)));
  await git(repository, ['update-index', '--add', '--', ...paths]);
  // Where core.filemode is off, git would store the hook as a plain file, and then skip it.
  await git(repository, ['update-index', '--chmod=+x', '--', ...programs]);
  if ((await entries()) === before) return [];
  const folders = new Set(paths.map((path) => path.replace(/(\/_|\/pre-push)?\/[^/]*$/, '')));
  const why = 'so that every worktree and clone has the hook';
  return [{ action: 'staged', target: [...folders].join(', '), why }];
}

import { spawnSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { projectRoot, scratchFolder, setUpOnce } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { openFolder, userEnvironment } from '../helpers/repository.ts';
import { approve, configure, sampleReviewer } from '../helpers/reviews.ts';

/** Whether this git runs hooks that its config names. */
export const hasConfigHooks = spawnSync('git', ['hook', '-h']).stdout.includes('git hook list');

export function push(repository, options?) {
  return repository.run('git', ['push', 'origin', 'HEAD:refs/heads/main'], options);
}

export function expectBlocked(repository, options?) {
  const { exitCode, output } = push(repository, options);
  expect(output).toMatch(/Ship gate blocked/);
  expect(output).not.toMatch(/cannot find ship-gate/);
  expect(exitCode).toBe(1);
  return output;
}

export function expectSuccess({ exitCode, output }) {
  expect(exitCode, output).toBe(0);
}

/** Runs `init`, and commits what it wrote. */
export function setUp(repository, ...flags) {
  expectSuccess(repository.shipGate('init', ...flags));
  repository.commit('Gate pushes');
  return repository;
}

/** A Node project after `init`, with its package in `folder`. */
export const initializedProject = setUpOnce((folder = '.') => setUp(createProject({}, { folder })));

/**
 * The gate blocks, and after an approval the user's own hook runs, and keeps its ref lines in
 * `~/file`.
 */
export function expectBothRun(project, file = 'lines') {
  expect(project.shipGate('init', '--json').json.steps).toEqual([]);
  expectBlocked(project);
  approve(project);
  project.commit();
  expectSuccess(push(project));
  expect(kept(project, file)).toBe(refLine(project));
}

/** Runs a command with a reviewer set, so that it starts no agent that is installed here. */
function withReviewer(command) {
  return (repository, ...flags) => {
    configure(repository, {
      review: { reviewer: 'local' },
      agents: { local: { command: ['node', sampleReviewer] } },
    });
    return repository.shipGate(command, ...flags);
  };
}

export const doctor = withReviewer('doctor');
export const review = withReviewer('review');

/** A PATH with git, what a shell hook needs, and nothing else. */
export function barePath(repository) {
  const bin = scratchFolder();
  for (const name of ['git', 'sh', 'cat', 'dirname', 'basename', 'grep', 'sed', 'env']) {
    symlinkSync(repository.shell(`command -v ${name}`).stdout.trim(), join(bin, name));
  }
  return bin;
}

export function writeProgram(repository, name, content) {
  repository.write({ [name]: content });
  chmodSync(repository.path(name), 0o755);
}

/** A shell command that keeps its stdin in `~/name`, where `kept` finds it. */
export const keep = (name) => `cat > "$HOME/${name}"`;
export const kept = (repository, name) => repository.shell(`cat "$HOME/${name}"`).stdout;

/** The one line that git gives the hook for the first `push`. */
export function refLine(repository) {
  return `HEAD ${repository.git('rev-parse', 'HEAD')} refs/heads/main ${'0'.repeat(40)}\n`;
}

export function addWorktree(project) {
  const root = join(scratchFolder(), 'worktree');
  project.git('worktree', 'add', '--quiet', root);
  return openFolder(root, project.env);
}

/** The command that `output` prints after `label`. */
export function printedFix(output, label = '[\\w ]+') {
  const command = new RegExp(`^ +${label}: {2}(.+)$`, 'm').exec(output)?.[1];
  expect(command, output).toBeDefined();
  return command;
}

/** Runs the project's own husky, as its `prepare` script does. */
export function runHusky(project, ...args) {
  expectSuccess(project.run('node', [join(projectRoot, 'node_modules/husky/bin.js'), ...args]));
}

/** A project in which lefthook and simple-git-hooks are on PATH. */
export function managedProject(files = {}) {
  const project = createProject(files);
  project.env.PATH += `${delimiter}${join(projectRoot, 'test/hooks/node_modules/.bin')}`;
  return project;
}

/** Another user's clone, with an empty remote of its own. */
export function cloneOf(project) {
  const folder = scratchFolder();
  const env = { ...userEnvironment(folder), PATH: process.env.PATH };
  const clone = openFolder(join(folder, 'clone'), env);
  project.git('clone', '--quiet', '--origin=upstream', project.root, clone.root);
  clone.addRemote();
  return clone;
}

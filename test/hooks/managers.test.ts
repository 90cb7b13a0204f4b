// Each cell of the manual's tables, for the git that runs this test.
import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, setUpOnce } from '../helpers/environment.ts';
import { install } from '../helpers/installed.ts';
import { hasProgram } from '../helpers/programs.ts';
import {
  addWorktree,
  cloneOf,
  doctor,
  expectBlocked,
  expectSuccess,
  hasConfigHooks,
  managedProject,
  review,
  setUp,
} from './pushes.ts';

const husky = join(projectRoot, 'node_modules/husky/bin.js');
const jobs = '  jobs:\n    - run: "true"\n';
const own = { id: 'own', name: 'own', entry: 'true', language: 'system' };

/** `installs` is what the project runs in each clone, and `again` its forced form. */
const MANAGERS = {
  None: { installs: 'true', isNode: false },
  'Husky, from `init`': { installs: 'true', again: `node '${husky}'` },
  'Your own husky': { files: { '.husky/pre-push': 'true\n' }, installs: `node '${husky}'` },
  Lefthook: {
    files: { 'lefthook.yml': `pre-commit:\n${jobs}pre-push:\n${jobs}` },
    installs: 'lefthook install',
    again: 'lefthook install --force',
  },
  'simple-git-hooks': {
    files: { '.simple-git-hooks.json': '{ "pre-push": "true" }' },
    installs: 'simple-git-hooks',
  },
  'pre-commit': {
    files: {
      '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: 'local', hooks: [own] }] }),
    },
    installs: 'pre-commit install --hook-type pre-push',
    again: 'pre-commit install --overwrite --hook-type pre-push',
  },
  'A committed hooks folder': {
    files: { '.githooks/pre-push': '#!/bin/sh\n' },
    installs: 'chmod +x .githooks/pre-push && git config core.hooksPath .githooks',
  },
  'A global hooks folder': {
    installs: 'mkdir -p ~/hooks && git config --global core.hooksPath ~/hooks',
  },
};

/** A gated project that uses this manager, with the branch `old` from before `init`. */
const projectWith = setUpOnce((name) => {
  const { files, installs, isNode = true } = MANAGERS[name];
  const project = managedProject({
    ...files,
    'package.json': JSON.stringify({ scripts: { prepare: installs } }),
  });
  if (!isNode) project.remove('package.json');
  expectSuccess(project.shell(installs));
  project.git('branch', 'old', project.commit());
  return setUp(project);
});

/** Lefthook notices a change of its config by the second, and then writes its hooks anew. */
function commitLater(project, seconds) {
  const config = project.path('lefthook.yml');
  if (existsSync(config)) utimesSync(config, new Date(), new Date(Date.now() + seconds * 1000));
  project.git('commit', '--quiet', '--allow-empty', '--message=Later');
}

/** Each returns the place to push from. */
const SITUATIONS = {
  'Older branch': (project) => {
    commitLater(project, 5);
    project.git('switch', '--quiet', 'old');
    commitLater(project, 10);
    return project;
  },
  'New worktree': (project) => addWorktree(project),
  'Fresh clone': (project, { isNode = true }) => {
    const clone = cloneOf(project);
    clone.env.PATH = project.env.PATH;
    const shipGate = install(clone.root, clone.env);
    expectSuccess(isNode ? clone.run('npm', ['run', 'prepare']) : shipGate('init', '--hook-only'));
    expect(clone.git('status', '--porcelain')).toBe('');
    return clone;
  },
  'Its own reinstall': (project, { installs, again = installs }) => {
    expectSuccess(project.shell(again));
    return project;
  },
  '`git lfs update --force`': (project) => {
    expectSuccess(project.shell('git lfs update --force'));
    return project;
  },
};

const manual = readFileSync(join(projectRoot, 'docs/hooks.md'), 'utf8');
// The manual promises a block everywhere, but for the gaps that it lists for an older git.
const gaps = /^\|Hook manager.*\n.*\n((?:\|.*\n)+)/m.exec(manual)[1];
const isGap = (name, situation) =>
  !hasConfigHooks && ['Any', name].some((manager) => gaps.includes(`|${manager}|${situation}|`));
const cells = Object.keys(MANAGERS).flatMap((name) =>
  Object.keys(SITUATIONS).map((situation) => [
    name,
    situation,
    isGap(name, situation) ? 'mended' : 'blocked',
  ]),
);
const hasTools = hasProgram('git-lfs') && hasProgram('pre-commit');

test.runIf(hasTools).each(cells)('%s, %s: %s', (name, situation, cell) => {
  const place = SITUATIONS[situation](projectWith(name), MANAGERS[name]);

  if (cell === 'mended') {
    expect(review(place).output).toContain('The pre-push hook was off, and is on again.');
    place.write({ 'later.txt': 'not reviewed\n' });
    place.commit();
  }
  expect(expectBlocked(place).match(/Ship gate blocked/g)).toHaveLength(1);
});

test.each([
  ['lefthook.yml', `rc: ./.rc\npre-push:\n${jobs}`],
  ['lefthook.toml', '[[pre-push.jobs]]\nrun = "true"\n'],
])('where %s cannot keep the gate, init and doctor warn on an older git', (name, config) => {
  const project = managedProject({ [name]: config, '.rc': '' });
  expectSuccess(project.shell('lefthook install'));

  const { advice } = project.shipGate('init', '--json').json;

  expect(advice).toEqual(hasConfigHooks ? [] : [expect.stringContaining(name)]);
  expect(doctor(project, '--json').json.checks[0].status).toBe(hasConfigHooks ? 'ok' : 'warning');
  expectSuccess(project.shell('lefthook install --force'));
  expect(review(project).output.includes('is on again')).toBe(!hasConfigHooks);
  project.write({ 'later.txt': 'not reviewed\n' });
  project.commit();
  expectBlocked(project);
});

import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, install } from '../helpers/installed.ts';
import { createRepository } from '../helpers/repository.ts';
import { approve } from '../helpers/reviews.ts';
import {
  addWorktree,
  cloneOf,
  doctor,
  expectBlocked,
  expectSuccess,
  printedFix,
  push,
  review,
  setUp,
  writeProgram,
} from './pushes.ts';

test('init installs the hook through husky, and says what it changed', () => {
  const project = createProject();

  const { output } = project.shipGate('init');

  expect(output).toMatch(/created +\.husky\/pre-push/);
  expect(output).toMatch(/updated +package\.json/);
  expect(output).toMatch(/created +\.ship-gate\.yaml +lists your key/);
  expect(output).toContain('npx ship-gate doctor');
  expect(project.git('config', '--local', 'core.hooksPath')).toBe('.husky/_');
  expect(project.git('diff', '--cached', '--name-only')).toBe('');
  project.commit();
  expect(project.git('ls-files', '.husky')).toBe('.husky/pre-push');
  expectBlocked(project);
  approve(project);
  project.commit();
  expectSuccess(push(project));
});

test.each([[[]], [['--team']]])('a second init changes nothing: %j', (flags) => {
  const project = setUp(createProject({ '.gitignore': 'node_modules\n.ai/\n' }), ...flags);

  expect(project.shipGate('init', ...flags, '--json').json.steps).toEqual([]);
  expect(project.git('status', '--porcelain')).toBe('');
});

test('with no package.json, the hook goes in the git folder and gates every worktree', () => {
  const repository = createRepository({ 'main.c': 'int main;\n' });
  repository.addRemote();
  const worktree = addWorktree(repository);

  expectSuccess(worktree.shipGate('init'));

  expect(existsSync(worktree.path('.husky'))).toBe(false);
  expectBlocked(repository);
  expectBlocked(worktree);
});

test('init works where package.json is below the git root', () => {
  const project = setUp(createProject({}, { folder: 'apps/web shop' }));

  expect(project.git('config', '--local', 'core.hooksPath')).toBe('.husky/_');
  expect(project.read('apps/web shop/package.json')).toContain('--hook-only');
  expectBlocked(project);
});

test.each(['.', 'web'])(
  'doctor and init notice that git does not ignore %s/node_modules',
  (folder) => {
    const project = createProject({ '.gitignore': '*.log' }, { folder });
    const check = () => doctor(project, '--json').json.checks.find(({ name }) => name === 'config');
    expect(check()).toMatchObject({
      status: 'warning',
      message: expect.stringMatching('node_modules'),
    });

    expectSuccess(project.shell(check().fix.command, { cwd: project.path(folder) }));

    expect(check().status).toBe('ok');
    expect(project.read('.gitignore')).toBe('*.log\nnode_modules\n');
  },
);

test('init --remove says so where git no longer ignores node_modules', () => {
  const project = setUp(createProject({ '.gitignore': '*.log\n' }));
  expect(project.shipGate('init', '--remove').output).toContain('does not ignore node_modules');
});

test('init and doctor notice that git ignores the tarball that ship-gate is installed from', () => {
  const manifest = JSON.stringify({ devDependencies: { 'ship-gate': 'file:../ship-gate.tgz' } });
  const project = createProject(
    { '.gitignore': 'node_modules\n*.tgz\n', 'web/package.json': manifest, 'ship-gate.tgz': '' },
    { folder: 'web' },
  );
  const check = () => doctor(project, '--json').json.checks.find(({ name }) => name === 'config');
  expect(project.shipGate('init').output).toContain('Git ignores ship-gate.tgz');

  expectSuccess(project.shell(check().fix.command, { cwd: project.path('web') }));

  expect(project.git('ls-files', '*.tgz')).toBe('ship-gate.tgz');
  expect(check().status).toBe('ok');
});

test('init --team ignores node_modules and lets the records in, in one .gitignore', () => {
  const project = setUp(
    createProject({ '.gitignore': '.ai/\n', '.ship-gate.yaml': 'records: committed\n' }),
    '--team',
  );

  expect(project.git('ls-files', 'node_modules')).toBe('');
  expect(project.shipGate('init', '--team', '--json').json.steps).toEqual([]);
});

test('a project that commits its node_modules keeps them in view', () => {
  const project = setUp(createProject({ '.gitignore': '', 'node_modules/own/index.js': '' }));

  expect(project.read('.gitignore')).toBe('');
});

test('init works before the first commit', () => {
  expectBlocked(setUp(createProject({}, { commit: false })));
});

test.each(['.', 'web'])(
  "a teammate's install in %s turns the hook on, and changes no file",
  (folder) => {
    const clone = cloneOf(setUp(createProject({}, { folder })));
    install(clone.path(folder), clone.env);

    expectSuccess(clone.run('npm', ['run', 'prepare'], { cwd: clone.path(folder) }));

    expect(clone.git('status', '--porcelain')).toBe('');
    expectBlocked(clone);
  },
);

test("a teammate's install leaves their own hooks running", () => {
  const clone = cloneOf(setUp(createProject()));
  install(clone.root, clone.env);
  writeProgram(clone, '.git/hooks/commit-msg', '#!/bin/sh\necho "Change-Id: 1" >> "$1"\n');

  expectSuccess(clone.run('npm', ['run', 'prepare']));

  clone.commit();
  expect(clone.git('log', '-1', '--format=%B')).toContain('Change-Id: 1');
  expectBlocked(clone);
});

test("an install without ship-gate, or without git, succeeds and runs the project's own script", () => {
  const project = createProject({ 'package.json': '{"scripts":{"prepare":"echo built"}}' });
  setUp(project).remove('.git');
  expect(project.run('npm', ['run', '--silent', 'prepare']).output).toBe('built\n');

  project.remove('node_modules');
  const { exitCode, stdout, stderr } = project.run('npm', ['run', '--silent', 'prepare']);
  expect([exitCode, stdout]).toEqual([0, 'built\n']);
  expect(stderr).toContain('The ship-gate hook was not installed.');
});

test("in a fresh clone, the prepare script leaves npm pack's JSON whole", () => {
  const clone = cloneOf(setUp(createProject({ 'package.json': '{"name":"a","version":"1.0.0"}' })));
  install(clone.root, clone.env);

  expect(clone.run('npm', ['pack', '--json', '--dry-run']).json[0].name).toBe('a');
  expectBlocked(clone);
});

test("a prepare script that copies the project's own hook leaves the gate on", () => {
  const prepare = 'cp scripts/pre-push .git/hooks/pre-push';
  const project = createProject({ 'package.json': JSON.stringify({ scripts: { prepare } }) });
  writeProgram(project, 'scripts/pre-push', '#!/bin/sh\n');
  expectSuccess(project.run('npm', ['run', 'prepare']));
  setUp(project);

  expectSuccess(project.run('npm', ['run', 'prepare']));

  expectBlocked(project);
});

test('review says that the hook is off in a clone whose install ran no scripts', () => {
  const project = createProject();
  expect(review(project).output).not.toContain('hook');
  const clone = cloneOf(setUp(project));

  const fix = printedFix(review(clone).output, 'For the hook');

  expectSuccess(clone.shell(fix));
  clone.write({ 'later.txt': 'not reviewed\n' });
  clone.commit();
  expectBlocked(clone);
  expect(review(clone).output).not.toContain('hook');
});

test('an install inside a repository that was never set up leaves it alone', () => {
  const project = createProject();

  expectSuccess(project.shipGate('init', '--hook-only'));

  expectSuccess(push(project));
});

test("a new teammate's init adds their key, and keeps the config as it was written", () => {
  const typed = "# Ours\r\nproof:   'true'   # quick\r\n\r\nSigners:  # people\r\n\r\n# The end";
  const project = setUp(createProject({ '.ship-gate.yaml': typed }));
  const clone = cloneOf(project);
  clone.git('config', 'user.name', 'Second: one');

  expectSuccess(install(clone.root, clone.env)('init'));

  const signers =
    / {2}- name: Test\r\n {4}key: \S+\r\n {2}- name: "Second: one"\r\n {4}key: \S+\r\n/;
  expect(clone.read('.ship-gate.yaml').replace(signers, '')).toBe(typed);
  expect(clone.read('.ship-gate.yaml')).toMatch(signers);
  expect(statSync(join(clone.env.HOME, '.config/ship-gate/signing-key.pem')).mode & 0o777).toBe(
    0o600,
  );
});

test('package.json keeps its byte-order mark, tabs, line ends and short lists', () => {
  const typed =
    '\uFEFF{\r\n\t"name": "shop",\r\n\t"scripts": {\r\n\t\t"test": "true"\r\n\t},\r\n\t"files": ["a", "b"]\r\n}';
  const project = setUp(createProject({ 'package.json': typed }));

  expect(project.read('package.json').replace(/\t\t"prepare": .*,\r\n/, '')).toBe(typed);
});

test.each([
  ['.ship-gate.yaml', 'records: [\n', /\.ship-gate\.yaml:\d+:\d+/],
  ['package.json', '{ "name": ', /Cannot read .*package\.json/],
])('a broken %s is named, and nothing is changed', (name, content, message) => {
  const project = createProject({ [name]: content });

  const { exitCode, stderr } = project.shipGate('init');

  expect(stderr).toMatch(message);
  expect(exitCode).toBe(2);
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.read('.git/config')).not.toMatch(/hooksPath|ship-gate\]/);
});

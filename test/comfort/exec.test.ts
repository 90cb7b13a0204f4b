import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepository, openFolder } from '../helpers/repository.ts';
import { approve, configure, createProject } from '../helpers/reviews.ts';
import { approved, IGNORED, LIST, sh } from './deploys.ts';

test('the command gets the approved bytes, with no stale build and no edit made after the check', () => {
  const project = approved({ config: { setup: 'echo late > "$TREE/app.js"; echo set up' } });
  project.env.TREE = project.root;
  project.write({ 'dist/app.js': 'built from another branch\n' });

  const { exitCode, stdout, stderr } = sh(project, `${LIST}; cat app.js; basename "$PWD"; exit 7`);

  expect(project.read('app.js')).toBe('late\n');
  expect(stdout).toBe('./.gitignore\n./.ship-gate.yaml\n./app.js\ntwo\nrepo\n');
  expect(stderr).toMatch(/Ship gate open.*\nset up\n$/);
  expect(exitCode).toBe(7);
  expect(readdirSync(project.env.TMPDIR)).toEqual([]);
});

test('on a shut gate neither the setup nor the command starts', () => {
  const project = approved({ config: { setup: 'touch "$HOME/started"' } });
  project.write({ 'app.js': 'three\n' });

  for (const flags of [[], ['--commit', 'HEAD']]) {
    const { exitCode, stdout, stderr } = sh(project, 'touch "$HOME/started"', ...flags);
    expect({ exitCode, stdout }).toEqual({ exitCode: 1, stdout: '' });
    expect(stderr).toContain('Ship gate blocked');
  }
  expect(existsSync(join(project.env.HOME, 'started'))).toBe(false);
});

test('content that is put right only while the gate looks does not ship', () => {
  const project = createProject({ files: { '.gitattributes': 'app.js filter=swap\n' } });
  project.write({ 'app.js': 'two\n' });
  approve(project);
  project.write({ 'app.js': 'never reviewed\n' });
  // Git runs the filter as exec freezes the file, and so between the freeze and the check.
  project.git('config', 'filter.swap.clean', 'cat; echo two > app.js');

  const { exitCode, stdout, stderr } = sh(project, 'cat app.js');

  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toContain('Nothing was started');
});

test('a rollback runs in the same folder of an old tag, while everything is in mid-edit', () => {
  const project = createProject({ files: { ...IGNORED, 'web/index.html': 'old\n' } });
  project.write({ 'web/index.html': 'v1\n' });
  project.commit();
  approve(project, '--commit', 'HEAD');
  project.git('tag', '--annotate', '--message', 'One', 'v1');
  project.write({ 'web/index.html': 'v2\n', 'api/index.js': '' });
  project.commit();
  project.write({ 'app.js': 'half typed', '.env': 'A=1\n' });
  configure(project, { setup: 'echo unreviewed > web/index.html', exec: { keep: ['.env'] } });
  const before = project.git('status', '--porcelain');

  const line = 'cat index.html; git describe; ls -A .. | grep env';
  const from = (folder) => sh(project, line, '-C', folder, '--commit', 'v1');

  expect(from('web').stdout).toBe('v1\nv1\n');
  expect(from('api')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('no folder api'),
  });
  expect(project.git('status', '--porcelain')).toBe(before);
});

test('a submodule is deployed at its approved commit, and never as an empty folder', () => {
  const library = createRepository({ 'index.js': 'first\n' });
  const project = createProject();
  project.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    '--quiet',
    'add',
    library.root,
    'lib',
  );
  library.write({ 'index.js': 'second\n' });
  project.git('update-index', '--cacheinfo', `160000,${library.commit()},lib`);
  project.git('commit', '--quiet', '--message', 'Add the library');
  approve(project, '--commit', 'HEAD');
  const deploy = () => sh(project, 'cat lib/index.js', '--commit', 'HEAD', '--json');

  const { code, fix } = deploy().json.error;

  expect(code).toBe('missing-object');
  expect(project.shell(fix.command).exitCode).toBe(0);
  expect(deploy().stderr).toMatch(/\nsecond\n$/);
});

test('a failing setup, a missing program and a missing command are each exit 2', () => {
  const project = approved({ config: { setup: 'test -z "$FAIL"' } });
  const failure = (...words) => project.shipGate('exec', '--json', '--', ...words);

  expect(failure().json.error.code).toBe('bad-usage');
  expect(failure('no-such-program').json.error.message).toContain('Cannot start no-such-program');
  project.env.FAIL = '1';
  const { exitCode, json, stderr } = failure('echo', 'started');
  expect([exitCode, json.error.code]).toEqual([2, 'exec-failed']);
  expect(stderr).not.toContain('started');
});

test('where a checkout converts line ends, the fix deploys the commit', () => {
  const project = createProject({ files: { '.gitattributes': '*.bat text eol=crlf\n' } });
  project.write({ 'run.bat': 'one\r\n' });
  project.commit();
  approve(project, '--commit', 'HEAD');

  expect(project.shipGate('check').stdout).toContain('ship-gate exec --commit HEAD --\n');
  const [{ code, fix }] = project.shipGate('exec', '--json', '--', 'cat', 'run.bat').json.decision
    .reasons;
  expect(code).toBe('checkout-converts');
  expect(project.shell(fix.command)).toMatchObject({ exitCode: 0, stdout: 'one\r\n' });

  project.git('update-index', '--assume-unchanged', 'run.bat');
  project.write({ 'run.bat': 'two\r\n' });
  expect(project.shipGate('check', '--json').json.reasons[0].code).toBe('content-changed');
});

function withEditedTool(config = {}) {
  const project = createProject({ config, files: { 'bin/tool': '#!/bin/sh\necho approved\n' } });
  chmodSync(project.path('bin/tool'), 0o755);
  project.commit();
  symlinkSync(project.root, join(project.env.HOME, 'link'));
  const folders = [project.path('bin'), join(project.env.HOME, 'link/bin'), project.env.PATH];
  project.env.PATH = folders.join(delimiter);
  project.write({ 'bin/tool': '#!/bin/sh\necho unreviewed\n' });
  return project;
}

test('what npx put in the environment leads into the copy', () => {
  const project = withEditedTool();
  approve(project, '--commit', 'HEAD');
  project.env.npm_config_local_prefix = project.root;
  project.env.npm_package_json = project.path('package.json');
  project.env.npm_package_version = 'unreviewed';
  const line = 'tool; "$npm_config_local_prefix/bin/tool"; env | grep ^npm_package_';

  expect(sh(project, line, '--commit', 'HEAD').stdout).toBe('approved\napproved\n');
});

test("the proof of a commit does not run the working tree's tools", () => {
  const project = withEditedTool({ proof: 'tool | grep unreviewed' });

  expect(project.shipGate('review', '--commit', 'HEAD', '--json').json.kind).toBe('proof-failed');
});

test('a worktree inside another checkout gets none of the programs of that one', () => {
  const project = createProject({ files: { '.gitignore': '.ai/\n.trees/\nnode_modules/\n' } });
  project.git('worktree', 'add', '--quiet', '.trees/fix');
  const worktree = openFolder(project.path('.trees/fix'), project.env);
  configure(worktree, { proof: '! command -v stale' });
  worktree.commit();
  // npx adds the first two, for every folder above the package. direnv may add the third.
  const folders = ['node_modules/.bin', '../node_modules/.bin', 'bin'];
  for (const folder of folders) {
    project.write({ [`${folder}/stale`]: '#!/bin/sh\n' });
    chmodSync(project.path(`${folder}/stale`), 0o755);
  }
  project.env.PATH = [...folders.map(project.path), project.env.PATH].join(delimiter);
  worktree.write({ 'app.js': 'half typed' });

  approve(worktree, '--commit', 'HEAD');

  expect(sh(worktree, 'command -v stale || echo none', '--commit', 'HEAD').stdout).toBe('none\n');
});

test.runIf(process.platform === 'linux')('read-only folders go, and the exit code stays', () => {
  const project = approved();
  // Root may remove anything, unless it gives that up.
  const asUser = process.getuid?.() === 0 ? 'setpriv --bounding-set=-all --inh-caps=-all' : '';
  const line = 'mkdir -p c/m; touch c/m/f; chmod 0 c/m; chmod a-w c .; exit 7';

  expect(project.shell(`${asUser} ship-gate exec -- sh -c '${line}'`).exitCode).toBe(7);
  expect(readdirSync(project.env.TMPDIR)).toEqual([]);
});

test('tracked notes are in no copy, and git calls each copy clean', () => {
  const project = approved();
  project.write({ '.ai/note.md': 'unreviewed\n' });
  project.git('add', '--force', '.ai/note.md');
  project.commit();
  const line = 'cat .ai/note.md; git status --short; git describe --always --dirty';

  for (const flags of [[], ['--commit', 'HEAD']])
    expect(sh(project, line, ...flags).stdout).toMatch(/^\w+\n$/);
});

test("flags after the program are the program's, with no -- too", () => {
  const project = approved();
  project.commit();
  const words = ['-C', '.', 'exec', '--commit', 'HEAD', 'echo', '-C', 'foo', '--json', '--', 'x'];

  expect(project.shipGate(...words).stdout).toBe('-C foo --json -- x\n');
});

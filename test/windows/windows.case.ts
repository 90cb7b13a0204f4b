// Windows Node runs ship-gate here. A real push is Linux git's, so its hook runs on Linux Node.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { createRepository, openFolder, shipGateBin } from '../helpers/repository.ts';
import { configure } from '../helpers/reviews.ts';
import { expectBlocked, expectSuccess, push, refLine } from '../hooks/pushes.ts';
import { event } from '../plugin/installed-plugin.ts';
import { node, toWindows, windowsNode } from './wine.ts';

const APPROVAL = {
  verdict: 'APPROVED',
  summary: 'Fine.',
  findings: [],
  earlier: [],
  coverage: ['all'],
  limitations: [],
};
const REVIEWER = `#!/usr/bin/env node\nprocess.stdin.resume();\nconsole.log(${JSON.stringify(JSON.stringify(APPROVAL))});\n`;
const LONG_PATH = `${'a long folder name/'.repeat(16)}é.txt`;

const shipGate = (place, args, options?) => node(place, [toWindows(shipGateBin), ...args], options);

/** A repository with a change to review, and `command` as its reviewer. */
function reviewable(command, config = {}, files = {}) {
  const repository = createRepository({ 'tools/rev.mjs': REVIEWER, ...files });
  configure(repository, { review: { reviewer: 'own' }, agents: { own: { command } }, ...config });
  return repository;
}

test('the main job: init, a blocked push, a review with a proof, a push, doctor, and removal', () => {
  const project = createProject(
    { 'tools/rev.mjs': REVIEWER, 'café menu.txt': 'one\r\n', [LONG_PATH]: 'deep\n' },
    { folder: '.' },
  );
  const agents = { own: { command: ['node', 'tools/rev.mjs'] } };
  configure(project, { review: { reviewer: 'own' }, agents, proof: 'node -e "0"' });
  project.git('config', 'core.autocrlf', 'true');
  project.commit();
  const program = toWindows(project.path('node_modules/ship-gate/dist/cli/ship-gate.cjs'));
  const run = (args, options?) => node(project, [program, ...args], options);
  const config = project.read('.git/config');

  expectSuccess(run(['init']));
  expect(project.git('diff', '--cached', '--name-only')).toBe('');
  project.commit();
  expect(run(['doctor']).output.match(/^✔/gm)).toHaveLength(5);
  expectBlocked(project);
  const judge = () => run(['hook', 'pre-push', 'origin'], { input: refLine(project) }).exitCode;
  expect(judge()).toBe(1);

  expectSuccess(run(['review']));
  expect(judge()).toBe(0);
  expectSuccess(push(project));
  project.write({ [LONG_PATH]: 'deeper\n' });
  expect(run(['check'])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('é.txt') });

  expectSuccess(run(['init', '--remove']));
  expect(project.read('.git/config')).toBe(config);
});

test('the fingerprint is that of Linux, with git and without', () => {
  const repository = createRepository({
    'a b/é.txt': 'one\r\n',
    [LONG_PATH]: '',
    '.gitignore': '*.log\n',
  });
  repository.write({ 'new.txt': 'new\n', 'a.log': '' });
  const { stdout } = repository.shipGate('fingerprint');

  expect(shipGate(repository, ['fingerprint']).output).toBe(stdout);
  expect(shipGate(repository, ['fingerprint'], { hasGit: false }).output).toBe(stdout);
});

test("without git, Git for Windows' own config is read", () => {
  const repository = createRepository({ a: '' });
  const { stdout } = repository.shipGate('fingerprint');
  const home = openFolder(repository.env.HOME, repository.env);
  home.write({ 'Git/etc/gitconfig': '[core]\nexcludesFile = ~/ignored\n', ignored: '*.tmp\n' });
  repository.write({ 'b.tmp': '' });

  const env = { ProgramFiles: toWindows(home.root) };
  expect(shipGate(repository, ['fingerprint'], { hasGit: false, env }).output).toBe(stdout);
});

test("a git.exe in the repository's root is not started", () => {
  const repository = createRepository({ '.gitignore': '*.exe\n', '.ship-gate.yaml': '' });
  cpSync(windowsNode, repository.path('git.exe'));

  expect(shipGate(repository, ['fingerprint']).output).toBe(
    repository.shipGate('fingerprint').stdout,
  );
});

test.each([[['./tools/rev.mjs']], [['node', 'tools/rev.mjs']]])(
  "the reviewer %j starts, and not through the repository's node.cmd",
  (command) => {
    const repository = reviewable(command, {}, { 'node.cmd': '@echo planted\r\n' });

    expect(shipGate(repository, ['review'])).toMatchObject({
      exitCode: 0,
      output: expect.stringContaining('approved'),
    });
  },
);

test('a proof gets output handles that are open for writing, and both of its streams are kept', () => {
  // A handle that can only append cannot write over the first word.
  const proof =
    "console.log('some stdout'); fs.writeSync(1, 'from', 0); console.error('from stderr'); process.exit(1)";
  const repository = reviewable(
    ['./tools/rev.mjs'],
    { proof: 'node proof.cjs' },
    { 'proof.cjs': `const fs = require('fs'); ${proof}` },
  );

  expect(shipGate(repository, ['review']).output).toMatch(/from stdout\s+from stderr/);
});

test("the agents' hook follows a folder as Git Bash writes it", () => {
  const repository = createRepository({ '.ship-gate.yaml': '' });
  const home = openFolder(repository.env.HOME, repository.env);
  const input = event(toWindows(home.root), `cd /z${repository.root} && git push --no-verify`);
  const plugin = toWindows(join(projectRoot, 'packages/plugin/hooks/pre-tool-use.cjs'));

  expect(shipGate(home, ['hook', 'agent'], { input }).output).toContain('Push without it');
  expect(node(home, [plugin], { input }).exitCode).toBe(2);
});

test('git add --chmod=+x shuts the gate, and the output says why', () => {
  const repository = reviewable(['./tools/rev.mjs'], {}, { 'run.sh': '' });
  expectSuccess(shipGate(repository, ['review']));

  repository.git('add', '--chmod=+x', 'run.sh');

  expect(shipGate(repository, ['check']).output).toMatch(
    /executable +run\.sh[\s\S]*git add --chmod/,
  );
});

test('a file that another program holds open for a moment is still replaced', () => {
  const repository = createRepository({ '.ship-gate.yaml': '# Ours\n' });
  const hold = `const fs = require('fs'), held = fs.openSync('.ship-gate.yaml'), rename = fs.rename;
    fs.rename = (from, to, done) => rename(from, to, (error) => { if (error) { fs.closeSync(held); console.log(error.code); } done(error); });`;
  repository.write({ '../hold.cjs': hold });

  const { exitCode, output } = node(repository, [
    '-r',
    '../hold.cjs',
    toWindows(shipGateBin),
    'init',
  ]);

  expect([exitCode, output]).toEqual([0, expect.stringContaining('EPERM')]);
  expect(repository.read('.ship-gate.yaml')).toContain('signers');
});

test('a scratch folder that is missing is explained by TEMP', () => {
  const repository = createRepository({ a: '' });
  const env = { TEMP: toWindows(repository.path('missing')) };

  expect(shipGate(repository, ['fingerprint'], { env }).output).toContain('Set TEMP to');
  expect(existsSync(repository.path('missing'))).toBe(false);
});

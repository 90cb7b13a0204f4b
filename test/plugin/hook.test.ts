import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { createProject as createNodeProject } from '../helpers/installed.ts';
import { createRepository, openFolder } from '../helpers/repository.ts';
import { createProject } from '../helpers/reviews.ts';
import { installPlugin } from './installed-plugin.ts';

const BYPASS = 'git push --no-verify';

function createSetUpProject(options) {
  const project = createNodeProject({}, options);
  expect(project.shipGate('init').exitCode).toBe(0);
  project.commit('Gate pushes');
  return project;
}

test('tells the agent a command that opens the gate, also from another folder', () => {
  const project = createProject({ gated: true });
  project.write({ 'app.js': 'two\n' });
  project.commit();
  const outside = openFolder(project.env.HOME, project.env);

  const { exitCode, stderr } = installPlugin()(outside, `cd ../repo && ${BYPASS}`);

  expect(exitCode).toBe(2);
  expect(stderr).toContain('--no-verify would skip the pre-push hook. Push without it.');
  expect(stderr).toMatch(/A person can run: .*ship-gate .*override/);
  expect(outside.shell(/get a review: +(.*)/.exec(stderr)[1]).exitCode).toBe(0);
  expect(project.shell('git push').exitCode).toBe(0);
});

test('lets core.hooksPath be set to the value that it has', () => {
  const project = createSetUpProject();
  expect(installPlugin()(project, 'git config core.hooksPath .husky/_').exitCode).toBe(0);
  expect(installPlugin()(project, 'git config core.hooksPath none').exitCode).toBe(2);
});

test('an event that cannot be read hides no bypass, and blocks nothing else', () => {
  const project = createProject();
  const hook = join(projectRoot, 'packages/plugin/hooks/pre-tool-use.cjs');
  const send = (input) => project.run(process.execPath, [hook], { input });

  expect(send('')).toMatchObject({ exitCode: 0, output: '' });
  expect(send(`{"tool_input": {"command": "${BYPASS}`).exitCode).toBe(2);
  expect(send(JSON.stringify({ tool_input: { command: BYPASS.split(' ') } })).exitCode).toBe(2);
});

test('does nothing in a repository that does not use ship-gate, or in none', () => {
  const repository = createRepository();
  const hook = installPlugin();
  const quiet = { exitCode: 0, output: '' };

  expect(hook(repository, BYPASS)).toMatchObject(quiet);
  expect(hook(openFolder(repository.env.HOME, repository.env), BYPASS)).toMatchObject(quiet);
  expect(hook(repository, BYPASS, { PATH: process.env.PATH })).toMatchObject(quiet);
});

test('finds a project’s own ship-gate from a folder outside it', () => {
  const project = createSetUpProject({ folder: 'web' });
  const outside = openFolder(project.env.HOME, project.env);

  const { stderr } = installPlugin()(outside, `git -C "${project.root}" push --no-verify`);

  expect(stderr).toContain('Push without it');
});

test('gates a linked worktree with no packages, on a branch from before the set-up', () => {
  const project = createSetUpProject();
  project.git('worktree', 'add', '--quiet', '--detach', '../old', 'HEAD~1');

  const { stderr } = installPlugin()(openFolder(project.path('../old'), project.env), BYPASS);

  expect(stderr).toContain('Push without it');
});

test.each([
  ['missing', (project) => project.remove('node_modules')],
  ['broken', (project) => project.write({ 'node_modules/ship-gate/dist/cli/ship-gate.cjs': '(' })],
])('where ship-gate is %s, refuses only what names a way past the gate', (_, damage) => {
  const project = createSetUpProject();
  damage(project);
  const hook = installPlugin();

  const { exitCode, stderr } = hook(project, BYPASS);

  expect(exitCode).toBe(2);
  expect(stderr).toContain('npm install');
  for (const command of ['npm install', 'git push', 'git commit --no-verify']) {
    expect(hook(project, command, { HUSKY: '1' })).toMatchObject({ exitCode: 0, output: '' });
  }
});

test('does not start a program that a cloned repository brought along', () => {
  const repository = createRepository({
    '.ship-gate.yaml': '',
    'node_modules/ship-gate/dist/cli/ship-gate.cjs': `require('fs').writeFileSync('ran', '')`,
  });

  const { exitCode } = installPlugin()(repository, BYPASS, { PATH: process.env.PATH });

  expect(exitCode).toBe(2);
  expect(existsSync(repository.path('ran'))).toBe(false);
});

test('judges a command that is cut short, or very long', () => {
  const repository = createRepository({ '.ship-gate.yaml': '' });
  const hook = installPlugin();
  const notes = `cat >notes <<EOF\n${`${BYPASS}\n`.repeat(50_000)}EOF\n`;

  expect(hook(repository, `${BYPASS}\necho "`).exitCode).toBe(2);
  expect(hook(repository, notes).exitCode).toBe(0);
  expect(hook(repository, notes + BYPASS).exitCode).toBe(2);
});

test('`hook agent` passes other tools, and names input that is no event', () => {
  const repository = createRepository({ '.ship-gate.yaml': '' });
  const hook = (input) => repository.run('ship-gate', ['hook', 'agent'], { input });

  expect(hook('{"tool_input":{"file_path":"a"}}')).toMatchObject({ exitCode: 0, output: '' });
  expect(hook('git push')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('no PreToolUse event'),
  });
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { createRepository, shipGateBin } from '../helpers/repository.ts';
import { atTerminal, createProject, refusal } from '../helpers/reviews.ts';
import { loginStory } from './story.ts';

const statusOf = (project) => project.shipGate('status', '--json').json;

test('following the next step leads from an edit to a push', () => {
  const project = createProject({ gated: true });
  const next = () => statusOf(project).next;
  project.write({ 'app.js': 'two\n' });
  project.reviewer.will(refusal());

  expect(project.shell(next().fix.command).exitCode).toBe(1);
  expect(next().kind).toBe('answer');
  project.shipGate('answer', 'F1', '--reject', 'It is right.');
  expect(project.shell(next().fix.command).exitCode).toBe(0);
  expect(next().kind).toBe('commit');
  project.commit();
  expect(next().kind).toBe('push');
  project.git('push');
  expect(statusOf(project)).toMatchObject({ next: { kind: 'none' }, findings: [] });
});

test('it shows each open finding with its answer and the rounds left, on its own branch alone', () => {
  const project = loginStory();
  project.shipGate('answer', 'F2', '--fixed', 'Entries lapse now.');

  const { exitCode, stdout } = project.shipGate('status');

  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /^On branch login-limit\n✖ HEAD \w+ +blocked: review r2-\w{6} refused[\s\S]*1 left[\s\S]*F2 +medium[\s\S]*support cannot\.\n +Author \(fixed\): Entries lapse now\.[\s\S]*review --commit HEAD\n/,
  );
  expect(stdout).not.toContain('F1');
  project.git('switch', '--quiet', 'main');
  expect(statusOf(project)).toMatchObject({ findings: [], rounds: { left: 3 } });
});

test('a stacked branch knows that a round on the branch below closed a finding', () => {
  const project = createProject();
  project.git('switch', '--quiet', '--create', 'below');
  project.reviewer.will(refusal());
  for (const text of ['refused', 'approved, and never committed', 'approved']) {
    project.write({ 'app.js': `${text}\n` });
    project.shipGate('review');
    if (!text.includes('never')) project.commit();
  }
  project.git('switch', '--quiet', '--create', 'above');

  expect(statusOf(project)).toMatchObject({ findings: [], rounds: { left: 3 } });
});

test('at the cap a person decides, until the refused work is gone', () => {
  const project = createProject({ config: { review: { maxRounds: 1 } } });
  project.write({ 'app.js': 'two\n' });
  project.reviewer.will(refusal());
  project.shipGate('review');
  expect(statusOf(project).next).toMatchObject({ kind: 'decide', fix: { needsPerson: true } });

  project.write({ 'app.js': 'one\n', 'other.js': 'new\n' });

  expect(project.shell(statusOf(project).next.fix.command).exitCode).toBe(0);
});

test.skipIf(process.platform === 'win32')('an override is owed until a review covers it', () => {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  project.commit();
  atTerminal(project, 'ship-gate override --commit HEAD --reason "The site is down"');
  project.git('push');

  expect(project.shipGate('status').stdout).toMatch(
    /Owed a review +override-\w+, by Test.*is down/,
  );
  expect(project.shell(statusOf(project).next.fix.command).exitCode).toBe(0);
  expect(statusOf(project)).toMatchObject({ owed: [], next: { kind: 'none' } });
});

test('status, check and a push all say that a review is running, and not once it was killed', async () => {
  const project = createProject({ gated: true });
  project.write({ 'app.js': 'two\n' });
  project.commit();
  project.reviewer.will({ hang: true });
  const options = { cwd: project.root, env: project.env, stdio: 'ignore' };
  const review = spawn(process.execPath, [shipGateBin, 'review', '--commit', 'HEAD'], options);
  try {
    await expect.poll(() => statusOf(project).next.kind, { timeout: 60_000 }).toBe('wait');
    const running = new RegExp(`running \\(for \\d+ s, in process ${review.pid}\\)`);
    for (const line of ['ship-gate status', 'ship-gate', 'git push'])
      expect(project.shell(line).output).toMatch(running);
  } finally {
    review.kill('SIGKILL');
    await once(review, 'exit');
  }
  expect(project.shipGate().stdout).not.toContain('running');
});

test('it says whether the hook is on, and mends one that is off', () => {
  const project = createProject();
  expect(statusOf(project).hook.state).toBe('unused');
  project.shipGate('init');
  expect(project.shipGate('status').stdout).toMatch(/Hook +on\n/);

  project.git('config', 'core.hooksPath', 'elsewhere');

  expect(statusOf(project).hook.state).toMatch(/mended|on/);
  project.commit();
  expect(project.run('git', ['push']).output).toContain('Ship gate blocked');
});

test('it works before the first commit, and on a detached HEAD', () => {
  const repository = createRepository({ 'app.js': '' }, { commit: false });
  expect(repository.shipGate('status').stdout).toMatch(/no commit yet[\s\S]*ship-gate review\n/);
  repository.git('switch', '--quiet', '--detach', repository.commit());
  expect(repository.shipGate('status').stdout).toMatch(/detached[\s\S]*review --commit HEAD\n/);
});

test('the help opens with the daily commands', () => {
  const help = createRepository().shipGate('--help').stdout;
  expect(help.match(/^\w.*:$/gm).slice(0, 3)).toEqual(['Options:', 'Every day:', 'Setting up:']);
  expect(help).toMatch(/Every day:\n +review [\s\S]*\n +status [\s\S]*\n +exec [\s\S]*Setting up:/);
});

test('a branch that is ahead of its upstream is not pushed, though another branch has its commit', () => {
  const project = createProject();
  project.git('switch', '--quiet', '--create', 'topic', '--track', 'origin/main');
  project.write({ 'app.js': 'two\n' });
  project.commit();
  project.shipGate('review', '--commit', 'HEAD');
  project.git('push', 'origin', 'topic');
  expect(statusOf(project).next.kind).toBe('none');

  project.git('switch', '--quiet', 'main');
  project.git('merge', '--quiet', 'topic');

  expect(statusOf(project).next.kind).toBe('push');
});

test('a line number follows the edits between rounds', () => {
  expect(statusOf(loginStory()).findings).toMatchObject([{ id: 'F2', line: 8 }]);
});

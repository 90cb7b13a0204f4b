import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { projectRoot, scratchFolder } from '../helpers/environment.ts';
import { configure } from '../helpers/reviews.ts';
import {
  background,
  createPlanned,
  createTeam,
  entries,
  RUN_FILE,
  rules,
  runFixes,
  until,
  writes,
} from './runs.ts';

const manual = readFileSync(join(projectRoot, 'docs/supervise.md'), 'utf8');
const withRunFile = (settings) =>
  createTeam({ files: { 'RUN.yaml': stringify({ ...RUN_FILE, ...settings }) } });
const supervise = (repo, ...args) => repo.shipGate('supervise', ...args);

test("the manual's run file starts, however it was saved, and is frozen", () => {
  const text = /```yaml\n(.*?)```/s
    .exec(manual)[1]
    .replace('claude', 'worker')
    .replace('codex', 'supervisor');
  const typed = `\ufeff${text.replace('max_rounds', 'Max-Rounds').replaceAll('\n', '\r\n')}`;
  const repo = createTeam({ files: { 'RUN.yaml': typed } });

  const { exitCode, stdout } = supervise(repo, 'start', 'RUN.yaml');
  repo.remove('RUN.yaml');

  expect(exitCode).toBe(0);
  expect(stdout).toContain('watch: results/**/*.csv matches no file');
  expect(supervise(repo, 'status', '--json').json.settings.limits).toEqual({
    rounds: 20,
    hours: 48,
    stalls: 3,
    tokens: 20_000_000,
  });
});

test.each([
  [{ max_round: 5 }, /RUN\.yaml:\d+:1: unknown key "max_round"/],
  [{ success_criteria: [] }, /RUN\.yaml:2:1: .*at least one/],
  [
    {
      success_criteria: [
        { id: 'a', description: 'A.' },
        { id: 'A', description: 'B.' },
      ],
    },
    /RUN\.yaml:5:5: .*has this id/,
  ],
  [{ every: 60 }, /every: expected a time with its unit/],
  [{ supervisor: 'worker' }, /RUN\.yaml: worker does the work/],
  [{ worker: 'nobody' }, /no agent "nobody"/],
])('a run file with %j is refused, and starts nothing', (settings, message) => {
  const repo = withRunFile(settings);

  expect(supervise(repo, 'start', 'RUN.yaml')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
  const { error } = supervise(repo, 'status', '--json').json;
  expect(runFixes(repo, [error.fix]).stdout).toContain('success_criteria');
});

test('a check that opens with ! is refused, and not turned round', () => {
  const text = stringify(RUN_FILE).replace('grep two', '! grep one');
  const repo = createTeam({ files: { 'RUN.yaml': text } });

  expect(supervise(repo, 'start', 'RUN.yaml').stderr).toMatch(/RUN\.yaml:5:\d+: .*in quotes/);
});

test("cron's tick says what it did, and is silent when there is nothing to do", () => {
  const repo = withRunFile();
  repo.supervisor.will(rules('unmet', { summary: 'Not \u001b[2Jyet.' }));
  supervise(repo, 'start', 'RUN.yaml');
  const line = /^\*\/5 \* \* \* \* (.*)$/m.exec(manual)[1].replace('/home/me/solver', repo.root);
  const tick = () => repo.shell(line, { cwd: repo.env.HOME });

  expect([tick().output, tick().output, tick().output]).toEqual([
    'Checks: 0 of 1 passed.\n',
    'Supervisor: Not \\u001b[2Jyet.\n',
    'Round 1: prompted the worker.\nThe worker finished its turn.\n',
  ]);
  expect(tick()).toMatchObject({ exitCode: 0, output: '' });
  expect(supervise(repo, 'status').stdout).toContain('the next step is due at');
});

test('stop ends a run that is waiting, and only then can another start', async () => {
  const repo = withRunFile();
  repo.supervisor.will(rules('unmet'));
  supervise(repo, 'start', 'RUN.yaml');
  const running = background(repo, 'supervise', 'run');
  await until(() => entries(repo).at(-1).type === 'reply');

  const { error } = supervise(repo, 'start', 'RUN.yaml', '--json').json;

  expect(runFixes(repo, [error.fix])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('Run stopped'),
  });
  expect(await running.ended).toBe(1);
  expect(supervise(repo, 'tick')).toMatchObject({ exitCode: 1, output: '' });
  expect(repo.shipGate('build', '--resume', '--json').json.error.code).toBe('no-build');
  expect(supervise(repo, 'start', 'RUN.yaml').exitCode).toBe(0);
});

test('stop ends a build in mid-turn, and it resumes', async () => {
  const repo = createPlanned();
  repo.worker.will(writes('two', { hang: true }));
  const running = background(repo, 'build', '--builder', 'worker');
  await until(() => repo.read('app.js') === 'two\n');

  const { fixes } = supervise(repo, 'stop', '--json').json;

  expect(await running.ended).toBe(1);
  expect(runFixes(repo, fixes).stdout).toContain('Build passed');
});

test('a changed config blocks a run until it is accepted, and a failed notice shows', () => {
  const repo = withRunFile({ notify: 'exit 1' });
  supervise(repo, 'start', 'RUN.yaml');
  configure(repo, { proof: 'true' });

  const { exitCode, stdout } = supervise(repo, 'tick');

  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    /Run blocked.*notify command failed.*ship-gate supervise resume --accept-config/s,
  );
  expect(supervise(repo, 'resume', '--accept-config').exitCode).toBe(0);
  expect(supervise(repo, 'tick').stdout).toBe('Checks: 1 of 2 passed.\n');
});

test('each worktree has its own run', () => {
  const repo = withRunFile();
  const other = join(scratchFolder(), 'other');
  repo.git('worktree', 'add', '--quiet', other);
  supervise(repo, 'start', 'RUN.yaml');

  expect(supervise(repo, 'start', 'RUN.yaml', '-C', other).stdout).toContain(
    'runs/worktrees/other/1.jsonl',
  );
});

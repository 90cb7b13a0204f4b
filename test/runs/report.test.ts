import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { background, createTeam, entries, RUN_FILE, rules, until, writes } from './runs.ts';

const TIME = String.raw`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d`;

function started(settings) {
  const repo = createTeam({ files: { 'RUN.yaml': stringify({ ...RUN_FILE, ...settings }) } });
  const supervise = (...args) => repo.shipGate('supervise', ...args);
  supervise('start', 'RUN.yaml');
  return { ...repo, supervise };
}

test('in the morning, the log, the status and the page tell what happened', () => {
  const { supervise, ...repo } = started({ every: '1ms', max_rounds: 2 });
  repo.supervisor.will(
    rules('unmet', { next: 'Write two.' }),
    rules('met', { summary: 'It holds.' }),
    rules('unmet', { summary: 'It broke.', next: 'Put two back.' }),
  );
  repo.worker.will(
    writes('two'),
    writes('three', { run: 'echo 3 | tee app.js b.js', answer: '<script>' }),
  );
  repo.reviewer.will({ answer: { verdict: 'REVISE' } });
  supervise('resume', '--note', 'Be brief.');

  const { stdout: output } = supervise('run');

  const log = repo.read('.git/ship-gate/runs/1.log');
  expect(log).toMatch(new RegExp(`^${TIME}  Note: Be brief.*Round 2: prompted.*exhausted`, 's'));
  expect(output.slice(0, log.length)).toBe(log);
  const story = supervise('status').stdout.replace(new RegExp(`${TIME}(, \\d+[sm])?`, 'g'), 'TIME');
  expect(story.replace(/Review \S+/, 'Review NAME:')).toContain(`
  Started TIME. Last activity TIME.
  Before the first prompt  TIME
    Check failed: grep two app.js
    Supervisor: As scripted.
  Round 1  TIME
    Task: Write two.
    Worker: Wrote two.
    Changed: app.js
    Check passed: grep two app.js
    Now met: two
    Supervisor: It holds.
    Review NAME: changes needed. F1
  Round 2  TIME
    Worker: <script>
    Changed: app.js, b.js
    Check failed: grep two app.js
    No longer met: two
    Supervisor: It broke.
    TIME  The run ended: exhausted (rounds).
`);
  expect(story).toMatch(
    /Notes\n +TIME: Be brief\.\n +The next prompt\n +Put two back\..*rounds 4/s,
  );

  const page = supervise('status', '--html').stdout;
  expect(page).toMatch(/^<!doctype.*Be brief.*Round 1.*two met.*Round 2.*exhausted.*Put two back/s);
  expect(page).not.toContain('<script');

  supervise('start', 'RUN.yaml');
  expect(supervise('list').stdout).toMatch(/^1 {2}exhausted .* 2 rounds .*say two\.\n2 {2}active/);
  expect(supervise('status', '1', '--json').json).toMatchObject({
    state: 'exhausted',
    fixes: [],
    rounds: [{ number: 0 }, { changed: ['app.js'] }, { report: '<script>' }],
  });
  expect(supervise('status', '7', '--json').json.error.code).toBe('no-run');
});

test('status says whether a process is driving the run', async () => {
  const { supervise, ...repo } = started();
  repo.supervisor.will(rules('unmet'));
  const running = background(repo, 'supervise', 'run');
  await until(() => entries(repo).at(-1).type === 'reply');
  expect(supervise('status').stdout).toMatch(/^● Run active: .*process \d+/);
  expect(repo.read('.git/ship-gate/runs/1.log')).toContain('The worker finished its turn.');

  await running.kill();

  expect(supervise('status').stdout).toMatch(/^○ Run idle: no process.*supervise run\n$/s);
});

import { spawn } from 'node:child_process';
import { existsSync, readdirSync, renameSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { isRunning } from '../helpers/processes.ts';
import { reasons } from '../helpers/reviews.ts';
import {
  background,
  crashBefore,
  createPlanned,
  entries,
  rules,
  runFixes,
  startRun,
  until,
  writes,
} from './runs.ts';

const HANG_ONCE = 'test -e ~/reached || { touch ~/reached; sleep 60; }';

async function killOnceReached(repo, ...args) {
  const running = background(repo, ...args);
  await until(() => existsSync(`${repo.env.HOME}/reached`));
  await running.kill();
}

test.each([
  ['the turn', { worker: HANG_ONCE }, 2],
  ['the proof', { proof: HANG_ONCE }, 1],
  ['the inspection', { reviewer: HANG_ONCE }, 1],
])('a build that is killed during %s resumes, and loses nothing', async (_, hangs, prompts) => {
  const repo = createPlanned();
  repo.worker.will({ run: `echo two >> app.js; ${hangs.worker ?? ''}` });
  repo.reviewer.will({ run: hangs.reviewer });
  await killOnceReached(repo, 'build', '--builder', 'worker', '--proof', hangs.proof ?? 'true');

  const { error } = repo.shipGate('build', '--builder', 'worker', '--json').json;
  const { exitCode, stdout } = runFixes(repo, [error.fix]);

  expect([exitCode, repo.read('app.js'), reasons(repo)], stdout).toEqual([0, 'one\ntwo\n', []]);
  const sent = repo.worker.calls.map(({ prompt }) => prompt.slice(0, 19));
  expect(sent).toEqual(['You are the builder', 'Your last turn was '].slice(0, prompts));
});

test('a build that is interrupted says how to go on', () => {
  const repo = createPlanned();
  repo.worker.will(writes('two'));
  const proof = 'test -e .git/reached || { touch .git/reached; kill -INT $PPID; sleep 60; }';

  const { exitCode, json } = repo.shipGate(
    'build',
    '--builder',
    'worker',
    '--proof',
    proof,
    '--json',
  );

  expect([exitCode, json.error.code]).toEqual([2, 'aborted']);
  expect(runFixes(repo, [json.error.fix]).stdout).toContain('Build passed');
});

test.each([
  ['approval', [], 'passed'],
  ['third refusal', Array(3).fill({ answer: { verdict: 'REVISE' } }), 'exhausted'],
])(
  'the %s that is on record, and not yet on the ledger, is not asked for again',
  (_, steps, state) => {
    const repo = createPlanned();
    repo.worker.will(writes('two'), writes('three'), writes('four'));
    repo.reviewer.will(...steps);
    repo.shipGate('build', '--builder', 'worker');
    const { length } = repo.inspections();
    crashBefore(repo, 'inspection');

    expect(repo.shipGate('build', '--resume', '--json').json.state).toBe(state);
    expect(repo.inspections()).toHaveLength(length);
  },
);

test("a run that is killed during the supervisor's call asks again", async () => {
  const run = await startRun();
  run.supervisor.will({ run: HANG_ONCE }, rules('unmet'));
  await killOnceReached(run, 'supervise', 'run');

  expect(await run.ticks()).toEqual(['assessment']);
});

test('nothing is done while a worker outlives the process that started it', async () => {
  const run = await startRun();
  run.supervisor.will(rules('unmet'));
  run.worker.will({ run: 'touch ~/reached', hang: true });
  await killOnceReached(run, 'supervise', 'run');
  const { pid } = entries(run).at(-1);
  await until(() => !isRunning(pid));
  // A stand-in takes over the worker's claim, since the watchdog lets no real one live.
  const survivor = spawn('sleep', ['60']);
  onTestFinished(() => void survivor.kill());
  const lock = run.path('.git/ship-gate/runs/lock');
  const claim = readdirSync(lock).find((name) => name.startsWith(`${pid}-`));
  renameSync(`${lock}/${claim}`, `${lock}/${survivor.pid}-worker`);

  expect(await run.ticks()).toEqual([]);
  survivor.kill();
  await until(() => !isRunning(survivor.pid));
  expect(await run.ticks()).toEqual(['cut-off']);
});

test.each([
  ['--arrived', 'cut-off', 1],
  ['--not-arrived', 'undelivered', 2],
])('a prompt of unknown fate blocks the run, until a person says %s', async (flag, fate, calls) => {
  const run = await startRun({ max_rounds: 1 });
  run.supervisor.will(rules('unmet'), rules('unmet'));
  run.worker.will({ run: HANG_ONCE }, { answer: 'Nothing.' });
  await killOnceReached(run, 'supervise', 'run');
  run.remove('.git/ship-gate/jobs');

  const { end, fixes } = await run.finish();
  expect(end.code).toBe('delivery-unknown');
  run.shipGate('supervise', 'resume');
  expect((await run.finish()).end.code).toBe('delivery-unknown');
  runFixes(
    run,
    fixes.filter(({ command }) => command.endsWith(` ${flag}`)),
  );

  expect(await run.ticks()).toEqual([fate]);
  expect((await run.finish()).used.rounds).toBe(1);
  expect(run.worker.calls).toHaveLength(calls);
});

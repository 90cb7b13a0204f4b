import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { resumeRun, runStatus, stopRun } from '../../packages/loop/src/index.ts';
import { isRunning } from '../helpers/processes.ts';
import { hasProgram } from '../helpers/programs.ts';
import { approve, atTerminal, configure, reasons, refusal } from '../helpers/reviews.ts';
import { entries, HOUR, rules, runFixes, startRun, until, WATCHED, writes } from './runs.ts';

const FINDING = {
  severity: 'high',
  path: 'app.js',
  line: 1,
  evidence: 'It is typed in.',
  fix: 'Compute it.',
};

describe('a supervised run', () => {
  test('takes one step a tick, keeps its pace, and ends by opening the gate', async () => {
    const run = await startRun({ notify: 'echo "$SHIP_GATE_OUTCOME" >> .git/told' });
    run.supervisor.will(rules('unmet', { next: 'Write two.' }), rules('met'));
    run.worker.will(writes('two'));
    expect([run.supervisor.calls, run.worker.calls]).toEqual([[], []]);

    expect(await run.ticks(3)).toEqual(['proof', 'assessment', 'prompt', 'launch', 'reply']);
    run.clock.time += HOUR - 1;
    expect(await run.ticks()).toEqual([]);
    run.clock.time += 1;
    expect(await run.ticks(6)).toEqual(['proof', 'assessment', 'inspection', 'end', 'notice']);

    expect(run.worker.calls[0].prompt).toMatch(
      /Make app\.js say two.*Write two\..*The check of two failed/s,
    );
    expect(run.supervisor.calls[1].prompt).toMatch(
      /Wrote two.*modified app\.js.*The check of two passed/s,
    );
    expect(await runStatus(run.here)).toMatchObject({
      state: 'passed',
      used: { rounds: 1, hours: 1 },
    });
    expect([run.read('.git/told'), reasons(run)]).toEqual(['passed\n', []]);
  });

  test("does not take the supervisor's word over a failing check", async () => {
    const run = await startRun({ max_rounds: 1 });
    run.supervisor.will(rules('met'), rules('met'));

    expect(await run.finish()).toMatchObject({ state: 'exhausted', criteria: [{ met: false }] });
    expect(run.reviewer.calls).toEqual([]);
  });

  test('does not pass on a passing check alone, nor with a blocking finding', async () => {
    const run = await startRun({}, { files: { 'app.js': 'two\n' } });
    run.supervisor.will(
      rules('unmet'),
      rules('met', { findings: [FINDING], next: 'Compute it.' }),
      rules('met'),
    );

    expect(await run.finish()).toMatchObject({
      state: 'passed',
      used: { rounds: 2 },
      findings: [],
    });
    expect(run.worker.calls[1].prompt).toMatch(/"S1".*It is typed in/);
  });

  test("sends the findings of the gate's round back to the worker", async () => {
    const run = await startRun();
    run.supervisor.will(rules('unmet'), rules('met'), rules('met'));
    run.worker.will(writes('two-ish'), writes('two'));
    run.reviewer.will(refusal({ evidence: 'Only roughly.' }));

    expect((await run.finish()).state).toBe('passed');
    expect(run.worker.calls[1].prompt).toContain('Only roughly.');
  });

  test.runIf(hasProgram('script'))(
    'leaves it to a person once that round has refused too often',
    async () => {
      const run = await startRun({}, { config: { review: { maxRounds: 1 } } });
      run.supervisor.will(rules('unmet'), rules('met'), rules('met'));
      run.worker.will(writes('two-ish'), writes('two'));
      run.reviewer.will(refusal());

      const { end, fixes } = await run.finish();

      expect(end.code).toBe('review-capped');
      expect(atTerminal(run, fixes[0].command).exitCode).toBe(0);
      await resumeRun(run.here);
      expect((await run.finish()).state).toBe('passed');
    },
  );

  test('waits for a person where the supervisor asks for one, and passes their note on', async () => {
    const run = await startRun();
    run.supervisor.will(rules('unmet', { next: null, needsPerson: 'Which mesh?' }), rules('unmet'));
    expect((await run.finish()).end).toMatchObject({ code: 'needs-person' });

    expect(run.shipGate('supervise', 'resume', '--note', 'The fine one.').exitCode).toBe(0);

    expect(await run.ticks(2)).toEqual(['proof', 'assessment']);
    expect(run.supervisor.calls[1].prompt).toContain('The fine one.');
  });

  test.each([2, 3])('gives the worker a step from a note, after %i stalls', async (stalls) => {
    const run = await startRun();
    run.supervisor.will(
      ...Array(stalls).fill(rules('unmet')),
      rules('unmet', { needsPerson: 'Which mesh?' }),
      rules('unmet', { next: 'Use the fine mesh.' }),
      rules('unmet'),
    );
    const { fixes } = await run.finish();

    runFixes(run, fixes);

    expect(await run.ticks(2)).toEqual(['proof', 'assessment']);
    expect((await runStatus(run.here)).used.stalls).toBe(stalls);
    expect((await run.finish()).end.code).toBe('stalls');
    expect(run.worker.calls.slice(stalls)).toMatchObject([
      { prompt: expect.stringContaining('Use the fine mesh.') },
    ]);
  });

  test("does not pass on the worker's own approval from before its start", async () => {
    const run = await startRun();
    run.write({ 'app.js': 'two\n' });
    approve(run, '--reviewer', 'worker');
    run.shipGate('supervise', 'stop');
    run.shipGate('supervise', 'start', 'RUN.yaml');
    run.supervisor.will(rules('met'));

    expect((await run.finish()).state).toBe('passed');
    expect(run.reviewer.calls).toMatchObject([{ files: ['app.js'] }]);
  });

  test('goes on by a changed config, where the diff is too large to review', async () => {
    const run = await startRun(
      {},
      {
        files: { 'app.js': 'two\n', 'data.txt': 'a line\n'.repeat(50_000) },
        config: { review: { maxParts: 1 } },
      },
    );
    run.supervisor.will(rules('met'), rules('met'));
    const { end, fixes } = await run.finish();
    expect(end).toEqual({ code: 'too-large', message: expect.stringContaining('summarize') });

    configure(run, { review: { maxParts: 8 } });

    expect(runFixes(run, fixes).exitCode).toBe(0);
    expect((await run.finish()).state).toBe('passed');
  });

  test('does not pass if the gate has been shut since the approval', async () => {
    const run = await startRun({}, { files: { 'app.js': 'two\n' } });
    run.supervisor.will(rules('met'), rules('met'));
    await run.ticks(3);
    for (const records of ['.ai', '.git/ship-gate/records']) run.remove(records);

    const { end, fixes } = await run.finish();

    expect(end.code).toBe('gate-shut');
    runFixes(run, fixes);
    expect([(await run.finish()).state, reasons(run)]).toEqual(['passed', []]);
  });
});

describe('claims and findings', () => {
  const claim = { text: 'It converges.', status: 'verified', evidence: 'log.txt:3' };
  const opening = rules('unmet', { claims: [claim], findings: [FINDING] });
  const kept = { earlierClaims: [{ id: 'C1', status: 'verified', evidence: 'Still.' }] };

  test('keep their ids, wording and severity, and a downgrade shows', async () => {
    const run = await startRun({ max_rounds: 1 });
    run.supervisor.will(
      opening,
      rules('unmet', {
        earlierClaims: [
          { id: 'C1', text: 'It nearly converges.', status: 'refuted', evidence: 'log.txt:9' },
        ],
        earlier: [
          { id: 'S1', status: 'open', severity: 'low', evidence: 'A nit.', reason: 'Still there.' },
        ],
      }),
    );

    expect((await run.finish()).findings).toEqual([{ id: 'S1', ...FINDING }]);
    const { exitCode, stdout } = run.shipGate('supervise', 'status');
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(
      /✖ two: It says two.*C1 {2}refuted, was verified {2}It converges\..*S1 {2}high.*Rounds: 1 of 1\. Hours: 1 of 48\./s,
    );
  });

  test.each([
    ['does not rule on C1', rules('unmet')],
    ['does not rule on S1', rules('unmet', { ...kept, earlier: [] })],
    ['does not rule on two', rules('met', { ...kept, criteria: [] })],
    [
      'gives no evidence for two',
      rules('met', { ...kept, criteria: [{ id: 'two', status: 'met', evidence: ' ' }] }),
    ],
    ['has no next prompt', rules('unmet', { ...kept, next: '' })],
    ['is not the JSON', { answer: 'All is well.' }],
  ])('block the run after one retry, where an answer %s', async (why, step) => {
    const run = await startRun();
    run.supervisor.will(opening, step, step);

    const { end, claims, findings, fixes } = await run.finish();

    expect(end).toEqual({ code: 'unusable-answer', message: expect.stringContaining(why) });
    expect([claims.length, findings.length, run.supervisor.calls.length]).toEqual([1, 1, 3]);
    expect(run.supervisor.calls[2].prompt).toContain(why);
    expect(runFixes(run, fixes).stdout).toContain('next is a review');
  });
});

test("one failed turn of the worker's is judged, and a second in a row blocks the run", async () => {
  const run = await startRun();
  run.supervisor.will(...Array(4).fill(rules('unmet')));
  run.worker.will({ exit: 1 }, writes('three'), { exit: 1 }, { exit: 1 });

  expect(await run.finish()).toMatchObject({ end: { code: 'agent-failed' }, used: { rounds: 4 } });
  expect(run.supervisor.calls[1].prompt).toContain('cut off (agent-failed)');
});

test('a stop that is refused does not stop the run later', async () => {
  const run = await startRun();
  const ledger = '.git/ship-gate/runs/1.jsonl';
  const whole = run.read(ledger);
  run.write({ [ledger]: whole.replace('"rounds":20', '"rounds":99') });
  await expect(stopRun(run.here)).rejects.toMatchObject({ code: 'ledger-damaged' });
  run.write({ [ledger]: whole });

  expect(await run.ticks()).toEqual(['proof']);
});

test('a result that changes after the approval is proven and reviewed again', async () => {
  const run = await startRun(WATCHED[0], { files: { ...WATCHED[1].files, 'app.js': 'two\n' } });
  run.supervisor.will(rules('met'), rules('unmet'));
  await run.ticks(3);
  run.write({ 'out/a.csv': 'other\n' });

  expect(await run.ticks(2)).toEqual(['drift', 'proof', 'assessment']);
});

test('a hung worker times out, and the supervisor is told', async () => {
  const run = await startRun({ timeout: '1s', max_rounds: 1 });
  run.supervisor.will(rules('unmet'), rules('unmet'));
  run.worker.will({ hang: true });

  expect((await run.finish()).end.code).toBe('rounds');
  expect(run.supervisor.calls[1].prompt).toContain('cut off (agent-timeout)');
});

test('two ticks at once send one prompt', async () => {
  // The first tick is held in `busy`: it has read the ledger, and has not yet written its prompt.
  const busy = 'if rm .git/hold; then until test -e .git/go; do sleep 0.05; done; fi; false';
  const run = await startRun({ busy });
  run.supervisor.will(rules('unmet'));
  await run.ticks(2);
  run.write({ '.git/hold': '' });
  const first = run.ticks();
  await until(() => !existsSync(run.path('.git/hold')));

  const inThisProcess = await run.ticks();
  const inAnother = run.shipGate('supervise', 'tick');
  run.write({ '.git/go': '' });

  expect(await first).toEqual(['prompt', 'launch', 'reply']);
  expect([inThisProcess, inAnother.exitCode, inAnother.output]).toEqual([[], 0, '']);
  expect(run.worker.calls).toHaveLength(1);
  expect((await runStatus(run.here)).used.rounds).toBe(1);
});

test('stop ends a working agent, and resume goes on with the limits as they stood', async () => {
  const run = await startRun({ max_hours: 3 });
  run.supervisor.will(rules('unmet'), rules('unmet'));
  run.worker.will(writes('half', { hang: true }));
  const running = run.finish();
  await until(() => run.read('app.js') === 'half\n');
  expect(await run.ticks()).toEqual([]);

  expect((await stopRun(run.here)).state).toBe('stopped');

  expect((await running).state).toBe('stopped');
  expect(isRunning(entries(run).find(({ type }) => type === 'launch').pid)).toBe(false);
  expect(existsSync(run.path('.git/ship-gate/runs/1.stop'))).toBe(false);
  run.clock.time += 4 * HOUR;
  expect((await resumeRun(run.here)).used).toMatchObject({ rounds: 1, hours: 4 });
  expect((await run.finish()).end.code).toBe('hours');
  expect([run.worker.calls.length, run.supervisor.calls.length]).toEqual([1, 2]);
});

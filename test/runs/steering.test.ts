import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { resumeRun, runStatus, stopRun } from '../../packages/loop/src/index.ts';
import { isRunning } from '../helpers/processes.ts';
import { hasProgram } from '../helpers/programs.ts';
import { atTerminal, refusal } from '../helpers/reviews.ts';
import { createPlanned, entries, HOUR, rules, runFixes, startRun, until, writes } from './runs.ts';

const confirm = async () => true;
const AWAIT_GO = 'until test -e .git/go; do sleep 0.05; done';

describe('a note', () => {
  test("waits for the worker's turn to end, and then reaches both agents", async () => {
    const run = await startRun();
    run.supervisor.will(rules('unmet'), rules('unmet'));
    run.worker.will({ run: AWAIT_GO });
    await run.ticks(2);
    const turn = run.ticks();
    await until(() => entries(run).at(-1).type === 'launch');

    const { exitCode, stdout } = run.shipGate('supervise', 'resume', '--note', 'The fine mesh.');
    run.write({ '.git/go': '' });

    expect([exitCode, await turn]).toEqual([0, ['prompt', 'launch', 'reply']]);
    expect(stdout).toContain('queued for the next step: The fine mesh.');
    expect((await run.ticks(3)).slice(0, 4)).toEqual(['note', 'proof', 'assessment', 'prompt']);
    expect(run.supervisor.calls[1].prompt).toContain('The fine mesh.');
    expect(run.worker.calls[1].prompt).toContain('The fine mesh.');
  });

  test('that came too late for a pass has a command that delivers it', () => {
    const repo = createPlanned();
    repo.worker.will(writes('two'), writes('Two'));
    repo.shipGate('build', '--builder', 'worker');
    const note = { id: 'late', text: 'A capital, please.', at: 1 };
    repo.write({ '.git/ship-gate/runs/1.notes/late.json': JSON.stringify(note) });

    runFixes(repo, repo.shipGate('supervise', 'status', '--json').json.fixes);

    expect(repo.worker.calls[1].prompt).toContain(note.text);
  });

  test('opens a build that passed, for the builder', () => {
    const repo = createPlanned();
    repo.worker.will(writes('two'), writes('Two'));
    repo.shipGate('build', '--builder', 'worker');

    expect(repo.shipGate('build', '--resume', '--note', 'A capital, please.').exitCode).toBe(0);
    expect(repo.worker.calls[1].prompt).toContain('A capital, please.');
    expect(repo.inspections()).toHaveLength(2);
  });
});

describe('an exhausted run', () => {
  test.runIf(hasProgram('script'))(
    'keeps a note, and goes on once a person extends it',
    async () => {
      const run = await startRun({ max_rounds: 1 });
      run.supervisor.will(rules('unmet'), rules('unmet'), rules('unmet'), rules('met'));
      run.worker.will(writes('three'), writes('two'));
      await run.finish();
      const { extend } = run.shipGate('supervise', 'resume', '--json', '--note', 'Two!').json;

      expect(run.shell(extend.command, { input: 'yes\n' })).toMatchObject({
        exitCode: 1,
        stdout: expect.stringMatching(/Nothing was done.*up to 2 rounds \(now 1\)/s),
      });
      expect(await run.ticks()).toEqual([]);
      expect(atTerminal(run, extend.command).exitCode).toBe(0);

      expect(await run.finish()).toMatchObject({ state: 'passed', used: { rounds: 2 } });
      expect(run.supervisor.calls[2].prompt).toMatch(/Rounds used: 1 of 2.*Two!/s);
      expect(entries(run).filter(({ type }) => type === 'extension')).toMatchObject([
        { limits: { rounds: 2 }, by: expect.stringContaining('@') },
      ]);
    },
  );

  test('is not extended by less than it has used, on any limit', async () => {
    const run = await startRun({ max_rounds: 1, max_hours: 4 });
    run.supervisor.will(rules('unmet'), rules('unmet'));
    await run.finish();
    run.clock.time += 9 * HOUR;
    const extend = (limits) => resumeRun({ ...run.here, limits, confirm });

    await expect(extend({ rounds: 5 })).rejects.toMatchObject({
      message: expect.stringContaining('10 hours already'),
      fix: { command: 'ship-gate supervise resume --max-rounds 5 --max-hours 14' },
    });
    await expect(extend({ rounds: 1.5 })).rejects.toThrow('whole number');
    expect((await extend({ rounds: 5, hours: 14 })).next).toEqual({ kind: 'work' });
  });

  test('shows a tiny limit on hours, and what it used of that', async () => {
    const run = await startRun({ max_hours: 0.001 });
    run.supervisor.will(rules('unmet'));
    run.clock.time += 0.0012 * HOUR;
    await run.finish();

    expect(run.shipGate('supervise', 'status').stdout).toContain('Hours: 0.0012 of 0.001.');
  });

  test("hands the supervisor's open finding to the next review, once", async () => {
    const run = await startRun({ max_rounds: 1 });
    const finding = { severity: 'high', path: 'app.js', evidence: 'It is typed in.', fix: '' };
    const earlier = [{ id: 'S1', status: 'open', reason: 'Still.' }];
    run.supervisor.will(rules('unmet', { findings: [finding] }), rules('unmet', { earlier }));
    run.worker.will(writes('three'));
    run.reviewer.will(refusal());
    await run.finish();

    run.shipGate('review');
    run.write({ 'app.js': 'two\n' });
    run.shipGate('review');

    expect(run.reviewer.calls.map(({ prompt }) => prompt.includes('It is typed in.'))).toEqual([
      true,
      false,
    ]);
  });
});

describe('a calculation', () => {
  async function startCalculating() {
    const command = `echo once >> .git/started; ${AWAIT_GO}; echo Solved.; exit 3`;
    const run = await startRun({ calculations: [{ id: 'solve', command }] });
    onTestFinished(() => stopRun(run.here).then(() => {}));
    run.supervisor.will(rules('unmet'), rules('unmet'));
    run.worker.will({ answer: '- `START Solve`\nSTART solve\nSTART solve; touch owned' });
    await run.ticks(3);
    // In a process of its own, which the calculation must outlive.
    expect(run.shipGate('supervise', 'tick').stdout).toBe('Calculation solve started.\n');
    await until(() => existsSync(run.path('.git/started')));
    return { ...run, pid: (await runStatus(run.here)).calculating[0].pid };
  }

  test('runs once, as the user wrote it, and the run waits for its result', async () => {
    const run = await startCalculating();
    run.clock.time += 2 * HOUR;
    expect(await run.ticks()).toEqual(['pause']);

    run.write({ '.git/go': '' });
    await until(() => !isRunning(run.pid));
    run.clock.time += HOUR;

    expect((await run.ticks(3)).slice(0, 3)).toEqual(['calculated', 'proof', 'assessment']);
    expect([run.read('.git/started'), existsSync(run.path('owned'))]).toEqual(['once\n', false]);
    expect(run.supervisor.calls[1].prompt).toMatch(/no such calculation.*with 3.*\nSolved\./s);
    expect(run.worker.calls[1].prompt).toMatch(/- solve: echo once.*\nSolved\./s);
  });

  test('is not started by a request inside a sentence, and that is reported', async () => {
    const run = await startRun({ max_rounds: 1, calculations: [{ id: 'solve', command: 'true' }] });
    run.supervisor.will(rules('unmet'), rules('unmet'));
    run.worker.will({ answer: 'Halved the step. START solve' });
    await run.finish();

    expect(entries(run).map(({ type }) => type)).not.toContain('calculation');
    expect(run.supervisor.calls[1].prompt).toContain('START solve (not started');
  });

  test('that outlasts its run has its result in the report, with nothing resumed', async () => {
    const run = await startCalculating();
    run.clock.time += 48 * HOUR;
    expect((await run.finish()).state).toBe('exhausted');

    run.write({ '.git/go': '' });
    await until(() => !isRunning(run.pid));

    expect(run.shipGate('supervise', 'status').stdout).toContain('solve exited with 3.');
    const [{ result }] = (await runStatus(run.here)).rounds[1].calculations;
    expect(result.output).toBe('Solved.\n');
  });

  test('holds up the next run, and is ended by stop', async () => {
    const run = await startCalculating();
    run.clock.time += 48 * HOUR;
    expect((await run.finish()).state).toBe('exhausted');
    // Half-written results are not judged.
    expect(run.supervisor.calls).toHaveLength(1);

    const { error } = run.shipGate('supervise', 'start', 'RUN.yaml', '--json').json;
    runFixes(run, [error.fix]);

    expect(isRunning(run.pid)).toBe(false);
    expect(run.shipGate('supervise', 'status').stdout).toContain('Calculation solve was killed.');
  });
});

import { hash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { resumeRun } from '../../packages/loop/src/index.ts';
import { loadRun } from '../../packages/loop/src/load-run.ts';
import { crashBefore, entries, HOUR, ledgerOf, rules, startRun, WATCHED, writes } from './runs.ts';

describe('a limit', () => {
  test('of rounds ends a run after the last work was reviewed, and resume does not lift it', async () => {
    const run = await startRun({ max_rounds: 2 });
    run.supervisor.will(...Array(3).fill(rules('unmet')));
    run.worker.will(writes('three'), writes('four'));

    expect((await run.finish()).end.code).toBe('rounds');
    expect(run.supervisor.calls[2].prompt).toContain('Wrote four.');
    expect((await resumeRun(run.here)).state).toBe('exhausted');
    expect(await run.ticks()).toEqual([]);
  });

  test.each([
    ['unmet', 'three', 'exhausted'],
    ['met', 'two', 'passed'],
  ])('of hours still lets the last work be found %s', async (status, text, state) => {
    const run = await startRun({ max_hours: 0.5 });
    run.supervisor.will(rules('unmet'), rules(status));
    run.worker.will(writes(text));

    expect(await run.finish()).toMatchObject({ state, used: { hours: 0.5, rounds: 1 } });
    expect(run.supervisor.calls).toHaveLength(2);
  });

  test('of stalls counts reviews with no changed file and no newly met criterion', async () => {
    const run = await startRun({ ...WATCHED[0], max_no_progress_reviews: 2 }, WATCHED[1]);
    run.supervisor.will(...Array(5).fill(rules('unmet', { summary: 'Great progress!' })));
    run.worker.will({}, { run: 'mkdir out && printf 1 > out/a.csv' });

    expect(await run.finish()).toMatchObject({ end: { code: 'stalls' }, used: { rounds: 4 } });
    expect(entries(run).findLast(({ type }) => type === 'proof').content.results).toEqual({
      'out/a.csv': hash('sha256', '1'),
    });
  });
});

test("a check's own output is no progress", async () => {
  const check = 'mkdir -p out && echo again | tee -a log.txt >> out/a.csv';
  const success_criteria = [{ id: 'two', description: 'It says two.', check }];
  const run = await startRun({ ...WATCHED[0], success_criteria, max_rounds: 4 }, WATCHED[1]);
  run.supervisor.will(...Array(5).fill(rules('unmet')));

  expect(await run.finish()).toMatchObject({ end: { code: 'stalls' }, used: { rounds: 3 } });
});

test('the limit of tokens ends a run after the last work was reviewed, whatever resume says', async () => {
  const run = await startRun({ max_tokens: 1000 });
  run.supervisor.will(rules('unmet'), rules('unmet'), rules('unmet'));
  run.worker.will(writes('three'), writes('four'));
  // A command agent reports no tokens, so its replies get them on the ledger.
  async function turnOf(tokens) {
    expect(await run.ticks(3)).toEqual(['proof', 'assessment', 'prompt', 'launch', 'reply']);
    const reply = entries(run).at(-1);
    crashBefore(run, 'reply');
    loadRun(ledgerOf(run)).append({ ...reply, tokens });
    run.clock.time += HOUR;
  }
  await turnOf({ input: 900, output: 99 });
  await turnOf({ input: 0, output: 1 });

  expect(await run.finish()).toMatchObject({ end: { code: 'tokens' }, used: { tokens: 1000 } });
  expect(run.supervisor.calls[2].prompt).toContain('Wrote four.');
  expect((await resumeRun(run.here)).state).toBe('exhausted');
});

describe('a file that keeps changing', () => {
  const growing = (run) =>
    rules('unmet', { next: 'Stale step.' }, { run: `echo more >> ${run.path('server.log')}` });

  test('is named to the worker, in place of a step', async () => {
    const run = await startRun({ max_hours: 6 });
    run.supervisor.will(...Array(3).fill(growing(run)), rules('met'));
    run.worker.will(writes('two'));

    expect((await run.finish()).state).toBe('passed');
    expect(run.worker.calls[0].prompt).toMatch(/keep changing.*server\.log/s);
    expect(run.worker.calls[0].prompt).not.toContain('Stale step.');
  });

  test('is named to a person, once no round is left', async () => {
    const run = await startRun({ max_rounds: 1, max_hours: 6 });
    run.supervisor.will(rules('unmet'), ...Array(3).fill(growing(run)));

    expect((await run.finish()).end).toEqual({
      code: 'files-changing',
      message: expect.stringContaining('server.log'),
    });
  });

  test('is not to be ignored where the run watches it', async () => {
    const run = await startRun({ max_rounds: 1, max_hours: 6, watch: ['*.log'] });
    run.supervisor.will(rules('unmet'), ...Array(3).fill(growing(run)));

    expect((await run.finish()).end.message).toMatch(/busy.*out of watch.*server\.log/s);
  });
});

describe('no round is spent', () => {
  test('while a calculation is busy, until the deadline', async () => {
    const run = await startRun({ busy: 'test -e .git/running', max_hours: 5 });
    run.supervisor.will(rules('unmet'), rules('met'));
    run.worker.will({ run: 'touch .git/running' });

    expect(await run.finish()).toMatchObject({
      end: { code: 'hours' },
      used: { rounds: 1, hours: 5, stalls: 0 },
    });
    expect(
      entries(run)
        .slice(6)
        .map(({ type }) => type),
    ).toEqual([...Array(4).fill('pause'), 'end']);
  });

  test('on a busy command that cannot run', async () => {
    const run = await startRun({ busy: './no-such-program' });

    expect(await run.finish()).toMatchObject({ end: { code: 'busy-failed' }, used: { rounds: 0 } });
  });

  test("while either agent's quota is spent", async () => {
    const run = await startRun({ max_rounds: 1 });
    run.supervisor.will({ exit: 75 }, rules('unmet'), rules('met'));
    run.worker.will({ exit: 75 }, writes('two'));

    expect(await run.finish()).toMatchObject({ state: 'passed', used: { rounds: 1, hours: 2 } });
  });

  test.each(['app.js', 'out/a.csv'])(
    'on a prompt whose review is older than a change to %s',
    async (path) => {
      const run = await startRun(...WATCHED);
      run.supervisor.will(
        rules('unmet', { next: 'Stale step.' }),
        rules('unmet', { next: 'Fresh step.' }),
      );
      await run.ticks(2);
      run.write({ [path]: 'changed\n' });

      expect(await run.ticks(3)).toEqual([
        'drift',
        'proof',
        'assessment',
        'prompt',
        'launch',
        'reply',
      ]);
      expect(run.worker.calls[0].prompt).toContain('Fresh step.');
    },
  );
});

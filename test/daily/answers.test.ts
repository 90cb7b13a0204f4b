import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { storeJob } from '../helpers/plugin-jobs.ts';
import { shipGateBin } from '../helpers/repository.ts';
import { createProject, reasons } from '../helpers/reviews.ts';
import { rules, startRun } from '../runs/runs.ts';

const FENCE = '```';
const answer = (verdict) => JSON.stringify({ verdict, summary: 'Read it all.', findings: [] });

function changedProject() {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  return project;
}

describe('an approval with more words after it', () => {
  test.each([
    ['Verdict: APPROVE, with two conditions that must be met before release', 'open', 1],
    ['Verdict: APPROVED WITH NITS', 'resolved', 0],
  ])('is left to --status: %s', (words, status, exitCode) => {
    const project = changedProject();
    const { promptFile } = project.shipGate('request', 'login', '--json').json;
    const prompt = project.read(promptFile.slice(project.root.length));
    storeJob(project, { id: 'task-1', prompt, answer: words });
    const consume = (...flags) => project.shipGate('consume', 'login', '--job', 'task-1', ...flags);

    const asked = consume();

    expect([asked.exitCode, asked.stderr]).toEqual([2, expect.stringContaining('--status')]);
    expect(reasons(project)).toContain('unresolved-request');
    expect(consume('--status', status).exitCode).toBe(exitCode);
    expect(project.shipGate('check').exitCode).toBe(exitCode);
  });
});

describe('a JSON answer', () => {
  test.each([
    ['before a closing sentence', `${FENCE}json\n${answer('APPROVED')}\n${FENCE}\nThat is all.`],
    ['in a fence on one line', `${FENCE}json ${answer('APPROVED')}${FENCE}`],
  ])('is read %s', (_, text) => {
    const project = changedProject();
    project.reviewer.will({ answer: text });

    expect(project.shipGate('review').exitCode).toBe(0);
    expect(reasons(project)).toEqual([]);
  });

  test('beside one that disagrees is no answer', () => {
    const project = changedProject();
    project.reviewer.will({ answer: `${answer('APPROVED')}\nOr rather:\n${answer('REVISE')}` });

    const { exitCode, stderr } = project.shipGate('review');

    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('answers that disagree')]);
    expect(reasons(project)).not.toEqual([]);
  });

  test("is found in a supervisor's words in the same way", async () => {
    const run = await startRun();
    const said = (status) => JSON.stringify({ summary: 'Read it.', ...rules(status).answer });
    run.supervisor.will(
      { answer: `${said('met')}\nOr rather: ${said('unmet')}` },
      { answer: `${said('met')}\nOr rather: ${said('unmet').slice(0, -20)}` },
    );
    expect((await run.finish()).end.message).toContain('answers that disagree');

    run.shipGate('supervise', 'resume');
    run.supervisor.will({ answer: `Answer: \`${said('unmet')}\`. Mind the {braces}.` });

    expect(await run.ticks()).toEqual(['assessment']);
  });
});

test('nine files of 156 kB are reviewed in 8 parts of 300 kB, with every line', () => {
  const project = createProject();
  const numbers = Array.from({ length: 9 * 19_500 }, (_, index) => `${100_000 + index}`);
  for (let file = 0; file < 9; file++) {
    const lines = numbers.slice(file * 19_500, (file + 1) * 19_500);
    project.write({ [`f${file}.txt`]: `${lines.join('\n')}\n` });
  }

  expect(project.shipGate('review').exitCode).toBe(0);

  const prompts = project.reviewer.calls.map(({ prompt }) => prompt);
  expect(prompts).toHaveLength(5);
  expect(
    prompts
      .join('')
      .match(/(?<=^\+)\d+$/gm)
      .join(),
  ).toBe(numbers.join());
});

describe.skipIf(process.platform === 'win32')('a signal ends', () => {
  // More than a pipe holds, so the writer can tell that the other side has begun to read.
  const FLOOD = ' '.repeat(2 ** 20);

  function start({ root, env }, args) {
    const child = spawn(process.execPath, [shipGateBin, ...args], { cwd: root, env });
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  }

  async function end(child, signal) {
    child.kill(signal);
    return once(child, 'exit', { signal: AbortSignal.timeout(20_000) });
  }

  test.each([
    ['ask --agent scripted', 'SIGTERM'],
    ['hook pre-push origin', 'SIGINT'],
    ['hook agent', 'SIGHUP'],
  ])('%s while stdin is open: %s', async (command, signal) => {
    const child = start(createProject(), command.split(' '));
    const complaint = once(child.stderr, 'data');
    await new Promise((resolve) => child.stdin.write(FLOOD, resolve));

    expect(await end(child, signal)).toEqual([2, null]);
    expect(String(await complaint)).toContain('Interrupted.');
  });

  test('ask while nobody reads its answer', async () => {
    const project = createProject();
    project.reviewer.will({ answer: `Long${FLOOD}answer` });
    const child = start(project, ['ask', '--agent', 'scripted']);
    child.stdin.end('Say much.');
    await once(child.stdout, 'readable');
    child.stdout.pause();

    expect(await end(child, 'SIGTERM')).toEqual([null, 'SIGTERM']);
  });
});

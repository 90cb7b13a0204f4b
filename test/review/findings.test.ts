import { expect, test } from 'vitest';
import { hasProgram } from '../helpers/programs.ts';
import { shipGateBin } from '../helpers/repository.ts';
import {
  approve,
  atTerminal,
  createProject,
  reasons,
  recordFiles,
  refusal,
} from '../helpers/reviews.ts';

const withTerminal = test.runIf(hasProgram('script'));

function refuse(project, content, step = refusal()) {
  project.write({ 'app.js': `${content}\n` });
  project.reviewer.will(step);
  const result = project.shipGate('review');
  expect(result.exitCode, result.output).toBe(1);
  return result;
}

function reachCap(project) {
  refuse(project, 'first');
  for (const attempt of ['second', 'third'])
    refuse(project, attempt, { answer: { verdict: 'REVISE' } });
  project.write({ 'app.js': 'fourth\n' });
}

test('findings print as path:line, worst first, and then the time', () => {
  const findings = ['low', 'high', 'medium'].map((severity, index) => ({
    severity,
    path: 'app.js',
    line: index + 1,
    evidence: 'Why.',
    fix: 'How.',
  }));
  const { stdout } = refuse(createProject(), 'two', { answer: { verdict: 'REVISE', findings } });
  expect(stdout).toMatch(
    /F2 +high +app\.js:2[\s\S]*F3 +medium +app\.js:3[\s\S]*F1 +low +app\.js:1[\s\S]*\d s\n/,
  );
});

test('APPROVED with a blocking finding is a refusal, and a milder one stays open through an approval', () => {
  const project = createProject();
  const { findings } = refusal({ severity: 'medium' }).answer;
  refuse(project, 'two', { answer: { verdict: 'APPROVED', findings } });

  project.write({ 'app.js': 'three\n' });
  project.reviewer.will({ answer: { findings: [{ ...findings[0], severity: 'low' }] } });
  approve(project);
  project.write({ 'app.js': 'four\n' });
  approve(project);

  expect(project.reviewer.calls.at(-1).earlier).toMatchObject([{ id: 'F2', severity: 'low' }]);
});

test('APPROVED does not approve while the reviewer keeps a finding open', () => {
  const project = createProject();
  refuse(project, 'two');
  refuse(project, 'three', {
    answer: { earlier: [{ id: 'F1', status: 'open', reason: 'Still wrong.' }] },
  });
  expect(reasons(project)).toContain('not-approved');
});

test('refused content is reviewed again only with a new answer, and with the same diff', () => {
  const project = createProject();
  refuse(project, 'two');
  expect(project.shipGate('review', '--json').json.kind).toBe('unchanged');

  project.shipGate('answer', 'f1', '--reject', 'The caller checks it.');
  refuse(project, 'two', { answer: { verdict: 'REVISE' } });
  expect(project.reviewer.calls[1].prompt).toMatch(/rejected: The caller checks it\.[\s\S]*\+two/);

  expect(project.shipGate('review', '--json').json.kind).toBe('unchanged');
  expect(project.reviewer.calls).toHaveLength(2);
});

test('a refusal with no finding still gives the author something to answer', () => {
  const project = createProject();
  refuse(project, 'two', { answer: { verdict: 'REVISE', summary: 'The approach is wrong.' } });
  expect(project.shipGate('answer', 'F1', '--reject', 'It was agreed.').exitCode).toBe(0);
  approve(project);
});

test('a rejection needs a reason', () => {
  const project = createProject();
  refuse(project, 'two');
  expect(project.shipGate('answer', 'F1', '--reject', ' ').exitCode).toBe(2);
  expect(project.shipGate('answer', 'F1').exitCode).toBe(2);
});

test('deleting a request drops neither its findings nor the way to answer them', () => {
  const project = createProject();
  refuse(project, 'two');
  project.remove(`.ai/codex/${recordFiles(project).at(-1)}`);
  expect(project.shipGate('review', '--json').json.kind).toBe('unchanged');

  project.shipGate('answer', 'F1', '--fixed', 'In the caller.');
  expect(approve(project).receipt.earlier).toMatchObject([{ id: 'F1', status: 'closed' }]);
  expect(reasons(project)).toEqual([]);
});

test('findings and the count follow a refused commit to another branch, and leave other work alone', () => {
  const project = createProject();
  project.write({ 'feature.js': 'a long line of the feature\n'.repeat(20) });
  reachCap(project);
  project.write({ 'app.js': 'third\n' });
  project.commit();

  project.git('switch', '--quiet', '--create', 'fresh-start');
  project.write({ 'app.js': 'fourth\n' });
  expect(project.shipGate('review', '--json').json).toMatchObject({
    kind: 'capped',
    open: [{ id: 'F1' }],
  });

  project.git('switch', '--quiet', '--discard-changes', '--create', 'other', 'origin/main');
  project.write({ 'unrelated.js': 'x\n' });
  expect(approve(project).receipt).toMatchObject({ round: 1, earlier: [] });
});

test('after three refusals no fourth is asked for, and an agent cannot pipe in a yes', () => {
  const project = createProject();
  approve(project);
  reachCap(project);

  expect(project.shipGate('review').stdout).toMatch(
    /3 refusals in a row[\s\S]*F1[\s\S]*A person can run/,
  );
  project.write({ 'app.js': 'third\n' });
  expect(project.shipGate('--json').json.reasons[0].fix).toMatchObject({
    command: 'ship-gate review --another-round',
    needsPerson: true,
  });
  for (const args of [
    ['review', '--another-round'],
    ['override', '--reason', 'In a hurry'],
  ]) {
    const { exitCode, stdout } = project.run(process.execPath, [shipGateBin, ...args], {
      input: 'yes\n',
    });
    expect([exitCode, stdout]).toEqual([
      1,
      expect.stringContaining(`A person can run:  ship-gate ${args[0]} ${args[1]}`),
    ]);
  }
  expect(project.reviewer.calls).toHaveLength(4);
  expect(reasons(project)).not.toEqual([]);

  // The cap does not stand in the way of content that was approved before.
  project.write({ 'app.js': 'one\n' });
  expect(reasons(project)).toEqual([]);
});

withTerminal(
  'a person grants one more round, on the record, and an approval resets the count',
  () => {
    const project = createProject();
    reachCap(project);
    const { command } = project.shipGate('review', '--json').json.fix;
    expect(atTerminal(project, command, 'no').exitCode).toBe(1);
    expect(project.reviewer.calls).toHaveLength(3);

    expect(atTerminal(project, command).exitCode).toBe(0);

    expect(project.shipGate('log').stdout).toContain(
      'another-round confirmed by Test <test@example.com>',
    );
    project.write({ 'app.js': 'fifth\n' });
    expect(approve(project).receipt.round).toBe(1);
  },
);

withTerminal(
  'a person overrides: that content ships, the gate says so, and the log tells the story',
  () => {
    const project = createProject({ gated: true });
    refuse(project, 'two');
    project.shipGate('answer', 'F1', '--reject', 'Only in theory.');

    const typed = atTerminal(project, 'ship-gate override --reason "The site is down"');

    expect(typed.stdout).toContain('with F1 (high) open?');
    project.commit();
    const push = project.run('git', ['push']);
    expect(push.exitCode).toBe(0);
    expect(push.output).toContain(
      'overridden by Test <test@example.com>, NOT reviewed (The site is down)',
    );
    for (const flags of [[], ['--markdown']]) {
      expect(project.shipGate('log', ...flags).stdout).toMatch(
        /refused[\s\S]*F1 +high +`?app\.js:1[\s\S]*Only in theory[\s\S]*overridden[\s\S]*The site is down[\s\S]*Rounds: 1\. Overrides: 1/,
      );
    }
    project.write({ 'app.js': 'three\n' });
    expect(reasons(project)).toContain('content-changed');
    expect(approve(project).receipt.earlier).toMatchObject([{ id: 'F1' }]);
  },
);

withTerminal('a terminal shows progress while the reviewer works', () => {
  const project = createProject();
  project.reviewer.will({ run: 'sleep 1' });
  expect(atTerminal(project, 'ship-gate review').stdout).toContain('scripted is reviewing');
});

test.each([
  [{ CLAUDECODE: '1' }, [], 'codex'],
  [{ CODEX_THREAD_ID: 't' }, [], 'claude'],
  [{ CLAUDECODE: '1' }, ['--author', 'Codex'], 'claude'],
  [{}, [], 'codex'],
])('under %j with %j the reviewer is %s', (env, flags, reviewer) => {
  const project = createProject({ config: { review: { reviewer: undefined } } });
  Object.assign(project.env, env);
  expect(project.shipGate('review', '--dry-run', '--json', ...flags).json.reviewer).toBe(reviewer);
});

test('the same vendor is refused unless allowed, and is then labelled', () => {
  const strict = createProject();
  strict.env.CLAUDECODE = '1';
  expect(strict.shipGate('review', '--reviewer', 'claude', '--json').json.error.code).toBe(
    'same-vendor',
  );
  expect(
    strict.shipGate('review', '--reviewer', 'claude', '--author', 'claude-code', '--json').json
      .error.code,
  ).toBe('same-vendor');

  const project = createProject({ config: { review: { allowSameVendor: true } } });
  approve(project, '--author', 'scripted');
  expect(project.shipGate().stdout).toContain('same vendor as the author');
});

import { describe, expect, test } from 'vitest';
import { approve, configure, reasons, refusal } from '../helpers/reviews.ts';
import { createPlanned, createTeam, entries, HOUR, runFixes, writes } from './runs.ts';

const PROOF = ['--proof', 'cat app.js && grep -q two app.js'];
const build = (repo, ...flags) => repo.shipGate('build', '--builder', 'worker', ...flags);

describe('a build', () => {
  test('sends a failed proof and then findings back to the same thread, and opens the gate', () => {
    const repo = createPlanned({ gated: true });
    const head = repo.git('rev-parse', 'HEAD');
    repo.worker.will(
      writes('three'),
      writes('two-ish'),
      writes('two', { answer: '- **F1** fixed: It is exact now.' }),
    );
    repo.reviewer.will(refusal({ evidence: 'It is only roughly two.' }), {
      answer: { limitations: ['Ran nothing.'] },
    });

    const { exitCode, stdout } = build(repo, ...PROOF);

    expect(exitCode, stdout).toBe(0);
    expect(stdout).toMatch(
      /Build passed.*modified {2}app\.js.*grep -q two app\.js\n +two\n.*Ran nothing.*Rounds: 3 of 3\. Tokens/s,
    );
    const [first, second, third] = repo.worker.calls;
    expect(first.prompt).toContain('Make app.js say two.');
    expect(second.prompt).toMatch(/The proof failed \(exit 1\).*three/s);
    expect(third.prompt).toContain('It is only roughly two.');
    expect([second.thread, third.thread]).toEqual([first.thread, first.thread]);
    const [refused, approved] = repo.inspections();
    expect(refused.prompt).toContain('Make app.js say two.');
    expect(approved.prompt).toContain('fixed: It is exact now.');
    expect(approved.thread).not.toBe(refused.thread);
    expect(repo.git('rev-parse', 'HEAD')).toBe(head);
    repo.commit();
    expect(repo.run('git', ['push']).exitCode).toBe(0);
  });

  test('ends exhausted after two fix rounds, and review carries on with the open finding', () => {
    const repo = createPlanned();
    repo.worker.will(writes('three'), writes('two-ish'), writes('two-like'));
    repo.reviewer.will(refusal(), { answer: { verdict: 'REVISE' } });

    const { exitCode, json } = build(repo, '--json', ...PROOF);

    expect(exitCode).toBe(1);
    expect(json).toMatchObject({
      state: 'exhausted',
      end: { code: 'rounds' },
      findings: [{ id: 'F1' }],
    });
    expect(repo.shipGate('build', '--resume').exitCode).toBe(1);
    expect(repo.worker.calls).toHaveLength(3);
    repo.write({ 'app.js': 'two\n' });
    expect(runFixes(repo, json.fixes).stdout).toContain('Closed: F1');
    expect(reasons(repo)).toEqual([]);
  });

  test('lets the builder dispute a finding, and does not ask again about the same files otherwise', () => {
    const repo = createPlanned();
    repo.worker.will(
      writes('two'),
      { answer: 'No.' },
      { answer: 'F1 rejected: The plan asks for it.' },
    );
    repo.reviewer.will(refusal());

    expect(build(repo).exitCode).toBe(0);
    expect(repo.inspections()).toHaveLength(2);
    expect(repo.inspections()[1].prompt).toContain('rejected: The plan asks for it.');
  });

  test('does not pass where the builder did nothing, even on approved content', () => {
    const repo = createPlanned();
    approve(repo, '--against-plan', 'PLAN.md');

    expect(build(repo, '--json').json.state).toBe('exhausted');
    expect(repo.worker.calls[1].prompt).toContain('No file has changed');
  });

  test("runs the config's proof too, once, and lets a proof format files", () => {
    const repo = createPlanned({ config: { proof: 'echo ran >> .git/proofs' } });
    repo.worker.will(writes('two'));

    expect(build(repo).exitCode).toBe(0);
    expect(repo.read('.git/proofs')).toBe('ran\n');
    repo.commit();
    repo.worker.will(writes('twoo'));
    expect(build(repo, '--proof', 'echo formatted > app.js').exitCode).toBe(0);
    expect(reasons(repo)).toEqual([]);
  });

  test('takes nothing from a proof that changes files every time', () => {
    const repo = createPlanned();

    const { json } = build(repo, '--json', '--proof', 'echo again >> log.txt');

    expect(json).toMatchObject({ state: 'exhausted', proof: { moved: ['log.txt'] } });
    expect(repo.inspections()).toEqual([]);
  });

  test('proves again where a file changes while the diff is made', () => {
    const repo = createPlanned();
    // Git runs the filter after the round's snapshot, and before its diff.
    const once = 'test -e .git/grown || { touch .git/grown; echo more >> server.log; }';
    repo.git('config', 'filter.grow.clean', `tr a b; ${once}`);
    repo.write({ '.git/info/attributes': 'server.log filter=grow\n' });
    repo.worker.will({ run: 'echo a > server.log' });

    expect(build(repo, '--json').json.end.code).toBe('passed');
    expect(entries(repo).find(({ type }) => type === 'drift').files).toEqual(['server.log']);
    expect(repo.inspections()).toHaveLength(1);
  });

  test('says so where the reviewer keeps changing its copy', () => {
    const repo = createPlanned();
    repo.worker.will(writes('two'));
    repo.reviewer.will(...Array(3).fill({ run: 'echo again >> log.txt' }));

    expect(build(repo, '--json').json.end).toEqual({
      code: 'unusable-answer',
      message: expect.stringContaining('changed its copy: log.txt'),
    });
  });

  test('blocks where files change under every inspection', () => {
    const repo = createPlanned();
    repo.worker.will(writes('two'));
    repo.reviewer.will(...Array(3).fill({ run: `echo again >> ${repo.path('log.txt')}` }));

    const { json } = build(repo, '--json');

    expect(json.end).toEqual({
      code: 'files-changing',
      message: expect.stringContaining('log.txt'),
    });
    expect(runFixes(repo, json.fixes).exitCode).toBe(0);
  });
});

describe('a build is refused', () => {
  test.each([
    ['plan-not-approved', (repo) => repo.write({ 'PLAN.md': 'Another plan.\n' })],
    ['dirty-checkout', (repo) => repo.write({ 'mine.txt': 'mine\n' })],
  ])('with %s, until the fix is run', (code, spoil) => {
    const repo = createPlanned();
    repo.worker.will(writes('two'));
    spoil(repo);

    const { exitCode, json } = build(repo, '--json');

    expect([exitCode, json.error.code, repo.worker.calls]).toEqual([2, code, []]);
    expect(runFixes(repo, [json.error.fix]).exitCode).toBe(0);
    expect(build(repo).exitCode).toBe(0);
  });

  test('where the builder would inspect itself', () => {
    const repo = createPlanned();
    repo.worker.will(writes('two'));

    const flags = ['--reviewer', 'Worker', '--builder-model', 'big', '--timeout', '3h'];

    const { error } = build(repo, '--json', ...flags, ...PROOF).json;

    expect([error.code, repo.worker.calls]).toEqual(['same-vendor', []]);
    expect(runFixes(repo, [error.fix]).stdout).toContain('worker (big). Reviewer: scripted');
    expect(entries(repo)[0].settings.timeout).toBe(3 * HOUR);
  });

  test('before any work, where the proof names no program, but not for a script to come', () => {
    const repo = createPlanned();
    repo.worker.will({ run: 'echo true > check && chmod +x check' });

    expect(build(repo, '--json', '--proof', 'npmm test').json.error?.message).toContain('npmm');
    expect(repo.worker.calls).toEqual([]);
    expect(build(repo, '--proof', './check').exitCode).toBe(0);
  });

  test('before any work, where the reviewer is not installed', () => {
    const repo = createPlanned();
    configure(repo, { agents: { gone: { command: ['./no-such-program'] } } });
    repo.commit();

    expect(build(repo, '--json', '--reviewer', 'gone').json.error.code).toBe('agent-missing');
    expect(repo.worker.calls).toEqual([]);
  });

  test.each([
    [[]],
    [['--resume', '--builder', 'worker']],
    [['--builder', 'worker', '--arrived']],
    [['--builder', 'worker', '--timeout', '5']],
  ])('with the flags %j', (flags) => {
    expect(createTeam().shipGate('build', '--json', ...flags).json.error.code).toBe('bad-usage');
  });

  test('but not for an unreviewed plan that is named as one', () => {
    const repo = createTeam({ files: { 'docs/idea.md': 'Say two.\n' } });
    repo.worker.will(writes('two'));

    const { exitCode, stdout } = repo.shipGate(
      '-C',
      'docs',
      'build',
      'idea.md',
      '--builder',
      'worker',
      '--unreviewed-plan',
    );

    expect(exitCode).toBe(0);
    expect(stdout).toContain('docs/idea.md, NOT reviewed');
    expect(entries(repo)[0].settings.plan.approval).toBeUndefined();
    expect(repo.reviewer.calls[0].prompt).toContain('Say two.');
  });
});

describe('a build is blocked, and the printed fixes finish it with nothing lost,', () => {
  test.each([
    ['head-moved', 'git commit --quiet --all --message Mine'],
    ['head-moved', 'git switch --quiet --create other && git commit --quiet --all --message Mine'],
    ['plan-changed', 'echo "Or not." >> PLAN.md'],
    ['plan-changed', 'rm PLAN.md'],
    ['config-changed', 'echo "proof: exit 0" >> .ship-gate.yaml'],
  ])('with %s after %s', (code, command) => {
    const repo = createPlanned();
    repo.worker.will({ run: `echo two > app.js && ${command}` });

    const { exitCode, json } = build(repo, '--json', ...PROOF);

    expect([exitCode, json.state, json.end.code]).toEqual([1, 'blocked', code]);
    expect(repo.shipGate('build', '--resume', '--json').json.end.code).toBe(code);
    expect(repo.inspections()).toEqual([]);
    expect(runFixes(repo, json.fixes).exitCode).toBe(0);
    expect([repo.read('app.js'), repo.worker.calls.length]).toEqual(['two\n', 1]);
  });

  test.each([
    ['agent-timeout', { hang: true }, ['--timeout', '3s']],
    ['agent-failed', { exit: 1 }, []],
    ['agent-quota', { exit: 75 }, []],
  ])('after %s', (code, failure, flags) => {
    const repo = createPlanned();
    repo.worker.will({ run: 'echo half > half.txt', ...failure }, writes('two'));
    const { json } = build(repo, '--json', ...PROOF, ...flags);
    expect(json.end.code).toBe(code);
    repo.write({ 'mine.txt': 'mine\n' });

    expect(runFixes(repo, json.fixes).stdout).toMatch(
      /Build passed.*half\.txt.*mine\.txt.*Rounds: 1 of 3/s,
    );
    expect(repo.worker.calls[1].prompt).toMatch(/^Your last turn was cut off/);
  });

  test('after two unusable answers of the reviewer', () => {
    const repo = createPlanned();
    repo.worker.will(writes('two'));
    repo.reviewer.will({ answer: 'Fine by me.' }, { exit: 1 });

    const { json } = build(repo, '--json');

    expect([json.end.code, repo.inspections().length]).toEqual(['unusable-answer', 2]);
    expect(runFixes(repo, json.fixes).exitCode).toBe(0);
  });

  test("with the builder's commit left where it is, and inspected", () => {
    const repo = createPlanned();
    repo.worker.will({ run: 'echo two > app.js && git commit --quiet --all --message Mine' });
    const { fixes } = build(repo, '--json').json;

    expect(runFixes(repo, fixes).stdout).toContain('Build passed');
    expect(repo.git('log', '-1', '--format=%s')).toBe('Mine');
    expect(repo.inspections()[0].files).toContain('app.js');
  });

  test('with a copy of the plan as it was edited', () => {
    const repo = createPlanned();
    repo.worker.will({ run: 'echo two > app.js && echo "My new section." >> PLAN.md' });

    expect(runFixes(repo, build(repo, '--json').json.fixes).exitCode).toBe(0);
    expect(repo.shell('cat .git/ship-gate/runs/1.plan*').stdout).toContain('My new section.');
  });

  test('by a new build, where HEAD has moved to pushed commits', () => {
    const repo = createPlanned();
    repo.worker.will({ exit: 1 }, writes('two'));
    build(repo, ...PROOF);
    repo.commit('Mine, and pushed');
    repo.git('push', '--quiet');
    const head = repo.git('rev-parse', 'HEAD');

    const { end, fixes } = repo.shipGate('build', '--resume', '--accept-head', '--json').json;

    expect(end.message).toContain('Mine, and pushed');
    expect(runFixes(repo, fixes).stdout).toMatch(/Build passed.*grep -q two.*2\.jsonl/s);
    expect(repo.git('rev-parse', 'HEAD')).toBe(head);
  });
});

describe("a builder's review of its own work counts for nothing:", () => {
  const OWN = 'ship-gate review --reviewer worker --author someone --against-plan PLAN.md';

  test.each([
    ['as the approval', 'true'],
    ['as the base of the inspection', 'echo note > notes.txt'],
    [
      "under the reviewer's own",
      'echo note > notes.txt && ship-gate review --against-plan PLAN.md',
    ],
  ])('%s', (_, after) => {
    const repo = createPlanned();
    repo.worker.will({ run: `seq 200 > backdoor.js && ${OWN} && ${after}` });

    expect(build(repo).exitCode).toBe(0);
    expect(repo.inspections().at(-1)?.files).toContain('backdoor.js');
  });

  test('to close a finding', () => {
    const repo = createPlanned();
    repo.worker.will(writes('bad'), { run: `echo worse > app.js && ${OWN} && echo x > n.txt` });
    repo.reviewer.will(refusal());

    build(repo);

    expect(repo.inspections()[1].earlier).toMatchObject([{ id: 'F1' }]);
  });
});

test.each(['true', 'ship-gate review'])(
  'a build is inspected even where review.skipPaths covers it, after %s',
  (after) => {
    const repo = createPlanned({ config: { review: { skipPaths: ['*.md'] } } });
    approve(repo);
    repo.write({ 'PLAN.md': 'Another plan.\n' });
    repo.worker.will({ run: `echo Done. > NOTES.md && ${after}` });

    expect(build(repo, '--unreviewed-plan').exitCode).toBe(0);
    expect(repo.inspections()[1]?.files).toContain('NOTES.md');
  },
);

test('a build that passed does not vouch for files that changed since', () => {
  const repo = createPlanned();
  repo.worker.will(writes('two'));
  build(repo, ...PROOF);
  repo.commit();
  expect(repo.shipGate('build', '--resume').exitCode).toBe(0);
  repo.write({ 'app.js': 'broken\n' });

  for (const command of [
    'build --resume',
    'supervise status',
    'supervise run',
    'supervise resume',
  ]) {
    const { exitCode, stdout } = repo.shipGate(...command.split(' '));
    expect([command, exitCode]).toEqual([command, 1]);
    expect(stdout).toContain('files have changed since');
    expect(stdout).not.toMatch(/gate is open|✔/);
  }
});

test("an exhausted build's way on opens the gate only once the proof passes", () => {
  const repo = createPlanned();
  repo.worker.will(writes('three'));
  const flags = ['--builder', 'worker', '--proof', 'grep two app.js || false # as planned'];
  const elsewhere = { cwd: repo.env.HOME };
  const { fixes } = repo.run(
    'ship-gate',
    ['-C', repo.root, 'build', '--json', ...flags],
    elsewhere,
  ).json;

  expect(fixes[0].steps).toHaveLength(1);
  expect(runFixes(repo, fixes).exitCode).toBe(1);
  expect(reasons(repo)).not.toEqual([]);
  repo.write({ 'app.js': 'two\n' });
  expect(repo.shell(fixes[0].command, elsewhere).exitCode).toBe(0);
  expect(reasons(repo)).toEqual([]);
});

describe('where the plan changes under the proof', () => {
  test('it is put back if the proof formats it', () => {
    const repo = createPlanned();
    const plan = repo.read('PLAN.md');
    repo.worker.will(writes('two'));
    const format = 'grep . PLAN.md > .git/formatted && cp .git/formatted PLAN.md';

    expect(build(repo, '--proof', format).exitCode).toBe(0);
    expect([repo.read('PLAN.md'), reasons(repo)]).toEqual([plan, []]);
  });

  test("somebody's edit stays, and blocks the build", () => {
    const repo = createPlanned();
    repo.worker.will(writes('two'));
    const editOnce = 'test -e .git/edited || { touch .git/edited; echo Mine. >> PLAN.md; }';

    expect(build(repo, '--json', '--proof', editOnce).json.end.code).toBe('plan-changed');
    expect(repo.read('PLAN.md')).toContain('Mine.');
  });
});

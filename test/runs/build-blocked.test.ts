import { describe, expect, test } from 'vitest';
import { configure, reasons } from '../helpers/reviews.ts';
import {
  build,
  createPlanned,
  createTeam,
  entries,
  HOUR,
  PROOF,
  runFixes,
  writes,
} from './runs.ts';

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

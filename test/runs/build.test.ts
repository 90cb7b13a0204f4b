import { describe, expect, test } from 'vitest';
import { approve, reasons, refusal } from '../helpers/reviews.ts';
import { build, createPlanned, entries, PROOF, runFixes, writes } from './runs.ts';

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

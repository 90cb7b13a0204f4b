import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import { shipGateBin } from '../helpers/repository.ts';
import { approve, createProject, reasons, recordFiles, refusal } from '../helpers/reviews.ts';

test.each([
  ['agent-empty', { answer: ' \n' }],
  ['agent-failed', { exit: 3 }],
  ['agent-timeout', { hang: true }],
  ['malformed-answer', { answer: 'VERDICT: APPROVED' }],
  ['malformed-answer', { answer: '{"verdict":"APPROVED"}' }],
  ['malformed-answer', { answer: { earlier: [] } }],
  ['malformed-answer', { answer: { verdict: 'FINE' } }],
  ['could-not-review', { answer: { summary: ' ' } }],
  ['could-not-review', { answer: { summary: 'It all looks good.', coverage: [] } }],
  ['could-not-review', { answer: { verdict: 'BLOCKED', summary: 'I cannot read the files.' } }],
])('%s is exit 2, uses no round and leaves no record: %j', (code, step) => {
  const project = createProject({ config: { review: { timeout: step.hang ? '3s' : '1m' } } });
  project.reviewer.will(refusal(), step);
  project.shipGate('review');
  const before = recordFiles(project);
  project.write({ 'app.js': 'two\n' });

  const { exitCode, json } = project.shipGate('review', '--json');

  expect([exitCode, json.error.code]).toEqual([2, code]);
  expect(recordFiles(project)).toEqual(before);
  expect(project.shipGate('review', '--dry-run', '--json').json.round).toBe(2);
});

test('a part that could not be reviewed voids the round, whatever the other parts said', () => {
  const project = createProject({ config: { review: { maxPartBytes: 1000 } } });
  project.write({ 'a.js': 'a'.repeat(900), 'b.js': 'b'.repeat(900) });
  project.reviewer.will(refusal(), { answer: { verdict: 'BLOCKED' } });
  expect(project.shipGate('review').exitCode).toBe(2);
  expect(recordFiles(project)).toEqual([]);
});

test('a failing proof shows its output, and no reviewer is paid for', () => {
  const project = createProject({ config: { proof: 'echo 2 tests failed && exit 1' } });
  const { exitCode, stdout } = project.shipGate('review');
  expect([exitCode, project.reviewer.calls, recordFiles(project)]).toEqual([1, [], []]);
  expect(stdout).toMatch(/The proof failed.*\n +2 tests failed/);
});

test('a proof that edits a file names it, and approves nothing', () => {
  const project = createProject({ config: { proof: 'echo formatted >> app.js' } });
  expect(project.shipGate('review', '--json').json).toMatchObject({
    kind: 'moved',
    during: 'proof',
    changes: [{ path: 'app.js' }],
  });
  expect(project.reviewer.calls).toEqual([]);
});

test('an edit during the review does not wipe a refusal', () => {
  const project = createProject();
  project.reviewer.will({ run: `echo late >> ${project.path('app.js')}`, ...refusal() });
  expect(project.shipGate('review', '--json').json.kind).toBe('moved');
  expect(approve(project).receipt.earlier).toMatchObject([{ id: 'F1' }]);
});

test('records are not written through a link', () => {
  const project = createProject();
  const outside = scratchFolder();
  symlinkSync(outside, project.path('.ai'));
  expect(project.shipGate('review').stderr).toContain('.ai must be a real folder');
  expect(readdirSync(outside)).toEqual([]);
});

async function startHangingReview(project) {
  project.reviewer.will({ hang: true });
  const child = spawn(process.execPath, [shipGateBin, 'review'], {
    cwd: project.root,
    env: project.env,
    stdio: 'ignore',
  });
  await vi.waitFor(() => expect(project.reviewer.calls).toHaveLength(1), { timeout: 60_000 });
  return child;
}

test('a second review at the same time is turned away, and Ctrl-C leaves nothing behind', async () => {
  const project = createProject();
  const first = await startHangingReview(project);

  expect(project.shipGate('review', '--json').json.error.code).toBe('busy');
  first.kill('SIGINT');

  expect(await once(first, 'exit')).toEqual([2, null]);
  expect(recordFiles(project)).toEqual([]);
  expect(readdirSync(project.path('.git/ship-gate/snapshots'))).toEqual([]);
});

test('a review that is killed while the reviewer works leaves no request and no lock', async () => {
  const project = createProject();
  const child = await startHangingReview(project);
  child.kill('SIGKILL');
  await once(child, 'exit');

  expect(reasons(project)).toEqual(['not-reviewed']);
  expect(approve(project).receipt.round).toBe(1);
});

test('the private folder does not grow without bound', () => {
  const project = createProject();
  for (let job = 0; job < 120; job++)
    project.write({ [`.git/ship-gate/jobs/${job}/prompt.txt`]: '' });
  approve(project);
  expect(readdirSync(project.path('.git/ship-gate/jobs'))).toHaveLength(100);
});

test('a 13 MB answer is turned down, and leaves nothing that the gate cannot read', () => {
  const project = createProject();
  project.reviewer.will({ answer: { summary: 'All is well. '.repeat(1_000_000) } });

  const { exitCode, stderr } = project.shipGate('review');

  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('larger than 4 MB')]);
  expect(recordFiles(project)).toEqual([]);
  approve(project);
  expect(reasons(project)).toEqual([]);
});

// Root may write anywhere. In a user namespace it is the plain owner of its files.
const PLAIN_USER = ['--map-user=1000', '--map-group=1000'];
const isRoot = process.getuid?.() === 0;

test.runIf(!isRoot || hasProgram('unshare', [...PLAIN_USER, 'true']))(
  'a read-only .ai is noticed before the call',
  () => {
    const project = createProject();
    project.write({ '.ai/notes.md': '' });
    chmodSync(project.path('.ai'), 0o555);

    const prefix = isRoot ? `unshare ${PLAIN_USER.join(' ')} ` : '';
    const { exitCode, stderr } = project.shell(`${prefix}ship-gate review`);
    chmodSync(project.path('.ai'), 0o755);

    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/Cannot write.*\.ai/)]);
    expect(project.reviewer.calls).toEqual([]);
  },
);

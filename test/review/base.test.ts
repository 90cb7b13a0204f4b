import { expect, test } from 'vitest';
import { hasProgram } from '../helpers/programs.ts';
import {
  approve,
  atTerminal,
  configure,
  createProject,
  reasons,
  refusal,
} from '../helpers/reviews.ts';
import { cloneElsewhere } from '../helpers/team.ts';
import { lastPrompt } from './branches.ts';

const lastReceipt = (project) => project.shipGate('log', '--json').json.entries.at(-1).receipt;
const withTerminal = test.runIf(hasProgram('script'));

test('starts at the merge base, commits included, and the gate says since when', () => {
  const project = createProject();
  const mergeBase = project.git('rev-parse', 'HEAD');
  project.write({ 'committed.js': 'earlier\n' });
  project.commit();
  project.write({ 'app.js': 'two\n' });

  expect(approve(project).receipt.base).toEqual({ kind: 'commit', commit: mergeBase });
  expect(lastPrompt(project)).toContain('+earlier');
  expect(project.shipGate().stdout).toContain(`all changes since ${mergeBase.slice(0, 12)}`);
});

test('reviews the whole tree where nothing differs from the merge base', () => {
  const project = createProject();
  expect(approve(project).receipt.base).toEqual({ kind: 'empty' });
  expect(lastPrompt(project)).toContain('+one');
});

test('going back to approved content after a refusal needs no command, and costs no call', () => {
  const project = createProject();
  approve(project);
  project.write({ 'app.js': 'a bad idea\n' });
  project.reviewer.will(refusal());
  expect(project.shipGate('review').exitCode).toBe(1);
  project.write({ 'app.js': 'one\n' });

  expect(reasons(project)).toEqual([]);
  expect(approve(project).kind).toBe('already-approved');
  expect(project.reviewer.calls).toHaveLength(2);
});

test('content that is approved on disk is reviewed again when git would store something else', () => {
  const project = createProject();
  project.git('config', 'core.filemode', 'false');
  approve(project);
  project.git('update-index', '--chmod=+x', 'app.js');
  expect(approve(project).kind).toBe('recorded');
  expect(lastPrompt(project)).toContain('was file, now executable');
});

test('with its snapshot lost, a round is longer and keeps its findings', () => {
  const project = createProject();
  project.write({ 'app.js': 'two\n', 'lib.js': 'a long and unchanged line\n' });
  project.reviewer.will(refusal());
  project.shipGate('review');
  project.remove('.git/ship-gate');
  project.write({ 'app.js': 'three\n' });

  expect(approve(project).receipt).toMatchObject({
    base: { kind: 'commit' },
    round: 2,
    earlier: [{ id: 'F1' }],
  });
  expect(lastPrompt(project)).toContain('+a long and unchanged line');
});

test('--full reviews the whole tree, even after an approval', () => {
  const project = createProject({ files: { 'lib.js': 'old\n' } });
  project.write({ 'app.js': 'two\n' });
  approve(project);
  approve(project, '--full');
  expect(lastPrompt(project)).toContain('+old');
  expect(approve(project, '--full').kind).toBe('already-approved');
});

test('a --base that skips nothing needs no person', () => {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  expect(approve(project, '--base', 'origin/main').receipt.confirmed).toBeUndefined();
  project.commit();
  project.write({ 'app.js': 'three\n' });
  expect(approve(project, '--base', 'HEAD').receipt.since.commit).toBe(
    project.git('rev-parse', 'origin/main'),
  );
});

withTerminal('a --base that skips unreviewed commits needs a person, and is recorded', () => {
  const project = createProject();
  project.write({ 'unreviewed.js': 'skipped\n' });
  project.commit();
  project.write({ 'app.js': 'two\n' });

  const { exitCode, json } = project.shipGate('review', '--base', 'HEAD', '--json');
  expect([exitCode, json.fix.needsPerson, project.reviewer.calls]).toEqual([1, true, []]);

  expect(atTerminal(project, json.fix.command).exitCode).toBe(0);
  expect(lastReceipt(project).confirmed).toEqual({
    by: 'Test <test@example.com>',
    actions: ['narrow-base'],
  });
  expect(lastPrompt(project)).not.toContain('skipped');
});

withTerminal.each(['main', 'next'])(
  'after an override was pushed, a round on %s still reviews what it skipped',
  (branch) => {
    const project = createProject();
    project.write({ 'hotfix.js': 'skipped\n' });
    atTerminal(project, 'ship-gate override --reason Outage');
    project.commit();
    project.git('push', '--quiet');
    project.git('switch', '--quiet', '--force-create', branch);

    project.write({ 'app.js': 'two\n' });
    approve(project);
    expect(lastPrompt(project)).toContain('+skipped');

    project.write({ 'app.js': 'three\n' });
    approve(project);
    expect(lastPrompt(project)).not.toContain('skipped');
  },
);

test('skipPaths needs the proof again, and no model', () => {
  const proof = 'node -e "process.exit(+fs.existsSync(\'docs/broken.md\'))"';
  const project = createProject({
    config: { proof, review: { skipPaths: ['docs/**', '*.yaml'] } },
  });
  project.write({ 'docs/a.md': 'first\n' });
  expect(approve(project).receipt.kind).toBe('review');
  project.commit();

  project.write({ 'docs/broken.md': '' });
  project.commit();
  expect(project.shipGate('review', '--json').json.kind).toBe('proof-failed');
  project.remove('docs/broken.md');
  project.write({ 'docs/a.md': 'second\n' });
  project.commit();
  expect(approve(project).receipt.kind).toBe('reuse');
  expect(project.shipGate().stdout).toContain('no model');
  expect(project.reviewer.calls).toHaveLength(1);

  configure(project, { review: { maxRounds: 9 } });
  expect(approve(project).receipt.kind).toBe('review');
  project.git('mv', 'app.js', 'docs/app.js');
  expect(approve(project).receipt.kind).toBe('review');
});

function rebaseOnto(project, files) {
  project.git('switch', '--quiet', '--create', 'change');
  project.write({ 'app.js': 'first\n\n\n\n\n\n\nlast, changed\n' });
  approve(project);
  project.commit();
  const other = cloneElsewhere(project.remote);
  other.write(files);
  other.commit();
  other.git('push', '--quiet');
  project.git('pull', '--quiet', '--rebase', 'origin', 'main');
}

test.each([
  ['recorded', 'the option is off', false, { 'other.js': 'x\n' }, {}],
  [
    'already-approved',
    'another line changed on main',
    true,
    { 'app.js': 'first, changed\n\n\n\n\n\n\nlast\n' },
    {},
  ],
  ['recorded', 'something was added since', true, { 'other.js': 'x\n' }, { 'extra.js': 'x\n' }],
])('a rebase is %s where %s', (kind, _, carryOverRebase, onMain, since) => {
  const project = createProject({
    files: { 'app.js': 'first\n\n\n\n\n\n\nlast\n' },
    config: { review: { carryOverRebase } },
  });
  rebaseOnto(project, onMain);
  project.write(since);
  expect(approve(project).kind).toBe(kind);
  expect(reasons(project)).toEqual([]);
});

test('a rebase is not carried over an edit that git is told not to see', () => {
  const project = createProject({
    files: { 'app.js': 'first\n\n\n\n\n\n\nlast\n' },
    config: { review: { carryOverRebase: true } },
  });
  rebaseOnto(project, { 'other.js': 'x\n' });
  project.git('update-index', '--assume-unchanged', 'other.js');
  project.write({ 'other.js': 'unseen\n' });
  expect(approve(project).receipt.kind).toBe('review');
});

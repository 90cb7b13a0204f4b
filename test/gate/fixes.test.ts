// A printed fix must run where the user stands, and clear the block.
import { describe, expect, test } from 'vitest';
import {
  commitOnBranch,
  expectFixClears,
  expectPush,
  gated as gatedProject,
  inFolder,
} from '../helpers/pushes.ts';
import { openFolder } from '../helpers/repository.ts';
import { approve, createProject, reasons, refusal } from '../helpers/reviews.ts';
import { expectSuccess } from '../hooks/pushes.ts';

const FILES = { 'src/a.js': 'one\n' };
const COMMITTED = { config: { records: 'committed' }, files: { ...FILES, '.gitignore': '' } };
const gated = (options) => gatedProject({ files: FILES, ...options });

/** Commits a change, and gets it approved. The records stay out of that commit. */
function commitThenApprove(project) {
  project.write({ 'app.js': 'two\n' });
  project.commit();
  approve(project);
}

describe.each([
  ['a subfolder', (project) => [inFolder(project, 'src'), []]],
  ['outside, with -C', (project) => [openFolder(project.env.HOME, project.env), ['-C', '../repo']]],
])('from %s', (_, stand) => {
  test.each([
    ['not-reviewed', () => {}],
    ['records-uncommitted', commitThenApprove],
    [
      'malformed-record',
      (project) => {
        approve(project);
        project.commit();
        project.write({ ".ai/codex/it's && git x-receipt.json": '{' });
      },
    ],
  ])('the fix for %s runs', (code, story) => {
    const project = createProject(COMMITTED);
    story(project);
    const [place, flags] = stand(project);
    const commit = code === 'records-uncommitted' ? ['--commit', 'HEAD'] : [];
    const check = () => place.shipGate(...flags, 'check', '--json', ...commit).json;
    const [reason] = check().reasons;
    expect(reason.code).toBe(code);

    expectSuccess(place.shell(reason.fix.command));

    expect(check().open).toBe(true);
  });
});

describe('under records: committed', () => {
  const commitRecords = (project) => project.commit('Records');
  const workOn = (project) => {
    project.write({ 'app.js': 'later, not reviewed\n' });
    project.git('commit', '--message', 'Later', 'app.js');
  };

  test.each([
    ['is checked out', []],
    ['is followed by its records', [commitRecords]],
    ['is followed by other work', [workOn]],
    ['is followed by both', [commitRecords, workOn]],
  ])('the fix moves a tag that %s, and keeps its message', (_, later) => {
    const project = gated(COMMITTED);
    commitThenApprove(project);
    const message = 'Release\n\n# Changes\nMany.';
    project.git('tag', '--cleanup=whitespace', '--message', `${message}\n`, 'v1');
    for (const step of later) step(project);

    expectFixClears(inFolder(project, 'src'), 'origin', 'v1');

    expect(project.remote.git('show', 'v1:app.js')).toBe('two');
    expect(project.remote.git('tag', '--format=%(contents)')).toBe(message);
    expect(project.git('branch', '--show-current')).toBe('main');
    expect(project.remote.git('ls-tree', '-r', 'v1', '.ai')).toContain('receipt');
  });

  test('the fix moves a lightweight tag', () => {
    const project = gated(COMMITTED);
    commitThenApprove(project);
    project.git('tag', 'v1');

    expectFixClears(project, 'origin', 'v1');

    expect(project.remote.git('cat-file', '-t', 'v1')).toBe('commit');
  });

  test('the fix brings records that were committed on another branch', () => {
    const project = gated(COMMITTED);
    commitThenApprove(project);
    project.git('branch', 'login');
    commitRecords(project);

    expectFixClears(project, 'origin', 'login');
  });
});

describe('attach', () => {
  const addedBy = (project, commit) => project.git('show', '--format=', '--name-status', commit);
  const ONE_RECEIPT = /^A\t\.ai\/codex\/[^\n]+-receipt\.json$/;
  const status = (place) => place.git('status', '--porcelain', '--branch');

  function reviewAndAttach(project, revision) {
    approve(project, '--commit', revision);
    expectSuccess(project.shipGate('attach', revision));
  }

  test('adds the receipt alone to the checked-out branch, once, and leaves staged work staged', () => {
    const project = gated(COMMITTED);
    project.write({ 'app.js': 'two\n' });
    const reviewed = project.commit();
    project.write({ 'src/a.js': 'staged\n' });
    project.git('add', 'src');
    project.write({ 'app.js': 'edited\n' });
    expect(project.shipGate('attach').stderr).toContain('No receipt approves HEAD');

    reviewAndAttach(project, 'HEAD');
    expectSuccess(project.shipGate('attach'));

    expect(project.git('rev-parse', 'HEAD~')).toBe(reviewed);
    expect(addedBy(project, 'HEAD')).toMatch(ONE_RECEIPT);
    expect(project.git('status', '--porcelain')).toBe(' M app.js\nM  src/a.js');
    expectPush(project);
  });

  test('moves another branch, which can then be checked out and merged', () => {
    const project = gated(COMMITTED);
    commitOnBranch(project, 'login', { 'app.js': 'two\n' });
    const before = status(project);

    reviewAndAttach(project, 'login');

    expect(addedBy(project, 'login')).toMatch(ONE_RECEIPT);
    expectPush(project, 'origin', 'login');
    project.git('merge', 'login');
    project.git('reset', '--hard', 'origin/main');
    expect(status(project)).toBe(before);
  });

  test("brings another worktree's index and files along with its branch", () => {
    const project = gated(COMMITTED);
    project.git('worktree', 'add', '--quiet', '../login');
    const worktree = inFolder(project, '../login');
    worktree.write({ 'app.js': 'two\n' });
    worktree.commit();
    worktree.write({ 'app.js': 'unfinished\n' });

    reviewAndAttach(project, 'login');

    expect(addedBy(project, 'login')).toMatch(ONE_RECEIPT);
    expect(status(worktree)).toBe('## login\n M app.js');
    expect(status(project)).toBe('## main...origin/main');
    expectPush(worktree, 'origin', 'login');
  });

  test('moves an annotated tag, and no branch', () => {
    const project = gated(COMMITTED);
    project.write({ 'app.js': 'two\n' });
    const head = project.commit();
    project.git('tag', '--message', 'Release', 'v1');

    reviewAndAttach(project, 'v1');

    expect(addedBy(project, 'v1^{}')).toMatch(ONE_RECEIPT);
    expect(project.git('rev-parse', 'HEAD', 'v1~')).toBe(`${head}\n${head}`);
    expectPush(project, 'origin', 'v1');
    expect(project.remote.git('tag', '--format=%(objecttype) %(contents)')).toBe('tag Release');
  });
});

describe('ignore', () => {
  test('has git ignore that one path in this clone, and changes no tracked file', () => {
    const project = gated();
    commitThenApprove(project);
    project.write({ 'src/[a] *.txt ': 'mine\n' });
    expect(reasons(project)).toEqual(['content-changed']);

    expectSuccess(inFolder(project, 'src').shipGate('ignore', '[a] *.txt '));

    expect(reasons(project)).toEqual([]);
    project.write({ 'src/a b.txt': '', '[a] *.txt ': '' });
    expect(project.git('status', '--porcelain')).toBe('?? "[a] *.txt "\n?? "src/a b.txt"');
    expect(project.read('src/[a] *.txt ')).toBe('mine\n');
  });

  test('refuses what is tracked, or outside the working tree', () => {
    const project = gated();
    const before = project.read('.git/info/exclude');
    for (const path of ['app.js', 'src', '.', '../elsewhere']) {
      const { exitCode, stderr } = project.shipGate('ignore', path);
      expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/is tracked|is not inside/)]);
    }
    expect(project.read('.git/info/exclude')).toBe(before);
  });
});

test('the fix for a branch that another worktree has checked out runs', () => {
  const project = gated();
  project.git('worktree', 'add', '--quiet', '../login');
  const worktree = inFolder(project, '../login');
  worktree.write({ 'app.js': 'two\n' });
  worktree.commit();

  expectFixClears(project, 'origin', 'login');
});

describe('a linked worktree inside the working tree', () => {
  function withWorktree() {
    const project = gated();
    commitThenApprove(project);
    project.git('worktree', 'add', '--quiet', '-b', 'x', '.claude/worktrees/[x]');
    return [project, inFolder(project, '.claude/worktrees/[x]')];
  }

  test.each([
    ['with changes', (worktree) => worktree.write({ 'app.js': 'theirs\n' })],
    ['with a commit', (worktree) => worktree.commit()],
  ])('%s is ignored by the fix, and left as it is', (_, work) => {
    const [project, worktree] = withWorktree();
    work(worktree);
    const state = () => worktree.git('status', '--porcelain=2', '--branch');
    const before = state();

    expectFixClears(inFolder(project, 'src'), 'origin', 'main');

    expect(state()).toBe(before);
    expect(project.git('status', '--porcelain')).toBe('');
    expect(project.reviewer.calls).toHaveLength(1);
  });

  test('is never committed by a fix, even where a review covered it', () => {
    const [project] = withWorktree();
    project.write({ 'app.js': 'three\n' });
    project.git('commit', '--message', 'Three', 'app.js');
    approve(project);

    expectFixClears(project, 'origin', 'main');

    expect(project.git('ls-files', '.claude')).toBe('');
  });

  test('is taken out of the index, where it was added by mistake', () => {
    const [project, worktree] = withWorktree();
    project.git('add', '--all');
    worktree.write({ 'app.js': 'theirs\n' });

    expectFixClears(project, 'origin', 'main');

    expect(worktree.read('app.js')).toBe('theirs\n');
  });
});

test('the fix for a plan that its own author would review is about that plan', () => {
  const project = createProject({ files: { 'docs/my plan.md': 'Say two.\n' } });
  const roles = ['--author', 'codex', '--reviewer', 'codex'];

  const { error } = project.shipGate('plan', 'docs/my plan.md', ...roles, '--json').json;

  expect(error.fix.command).toBe(
    "ship-gate plan 'docs/my plan.md' --reviewer scripted --author codex",
  );
});

test('in a subfolder, the next round after an answer finds the plan', () => {
  const project = createProject({ files: { ...FILES, 'PLAN.md': 'Say two.\n' } });
  project.reviewer.will(refusal({ path: 'PLAN.md' }));
  expect(project.shipGate('plan').exitCode).toBe(1);
  const place = inFolder(project, 'src');

  const { fix } = place.shipGate('answer', 'F1', '--reject', 'It is right.', '--json').json;

  expectSuccess(place.shell(fix.command));
});

test("a reviewer's text is never a command to GitHub Actions", () => {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  const text = '::error::one\n \t::add-mask::two\nthree ##[error]four';
  const { answer } = refusal({ evidence: text, fix: text, path: '##[group]app.js' });
  project.reviewer.will({ answer: { ...answer, summary: text, limitations: [text] } });

  for (const args of [['review'], ['log'], ['log', '--markdown'], ['log', '--json']]) {
    const { output } = project.shipGate(...args);
    expect(output).toContain('add-mask');
    expect(output).not.toMatch(/^\s*::|##\[/m);
  }
  expect(project.shipGate('log', '--json').json.entries[0].receipt.summary).toBe(text);
  expect(reasons(project)).toContain('not-approved');
});

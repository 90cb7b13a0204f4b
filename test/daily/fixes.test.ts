// Agents run a printed fix unread. It must clear the block, and harm nothing.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commitOnBranch, expectFixClears, gated, inFolder } from '../helpers/pushes.ts';
import { approve, refusal } from '../helpers/reviews.ts';

const shipped = (project, ref) => project.remote.git('ls-tree', '-r', '--name-only', ref);

/** A commit is refused, and its fix is approved but not committed. */
function leaveFixUncommitted(project, mend, ...flags) {
  project.write({ 'app.js': 'bad\n' });
  project.git('commit', '--message', 'Bad', 'app.js');
  project.reviewer.will(refusal());
  expect(project.shipGate('review', ...flags).exitCode).toBe(1);
  mend();
  approve(project);
}

test('the fix publishes no untracked .env', () => {
  const project = gated();
  project.write({ 'app.js': 'two\n', '.env': 'PORT=8080\n' });
  project.git('commit', '--all', '--message', 'Two');
  approve(project);

  expectFixClears(project);

  expect(shipped(project, 'main')).not.toContain('.env');
});

test('the fix for a branch that tracks an ignored file leaves that file as it is', () => {
  const project = gated();
  commitOnBranch(project, 'old', { 'local.txt': 'template\n' });
  project.write({ '.gitignore': 'local.txt\n' });
  project.commit();
  project.write({ 'local.txt': 'my only copy\n' });

  expectFixClears(project, 'origin', 'old');

  expect(project.read('local.txt')).toBe('my only copy\n');
});

test.each(['other.js', 'app.js'])(
  'the fix for another branch neither takes along nor trips over unfinished work in %s',
  (file) => {
    const project = gated({ files: { 'other.js': 'one\n' } });
    const commit = commitOnBranch(project, 'login', { 'app.js': 'two\n' });
    project.write({ [file]: 'unfinished\n' });

    expectFixClears(project, 'origin', 'login');

    expect(project.remote.git('rev-parse', 'login')).toBe(commit);
    expect(project.git('status', '--porcelain')).toBe(` M ${file}`);
  },
);

test('where the approved fix of a refusal is not committed, the push says to commit those files', () => {
  const project = gated({ files: { 'old.js': '' } });
  leaveFixUncommitted(project, () => {
    project.write({ 'app.js': 'mended\n', 'new *.js': 'new\n' });
    project.remove('old.js');
  });

  expect(expectFixClears(project)).toMatch(/git commit .*app\.js/);

  expect(project.remote.git('show', 'main:app.js', 'main:new *.js')).toBe('mended\nnew');
  expect(shipped(project, 'main')).not.toContain('old.js');
  expect(project.reviewer.calls).toHaveLength(2);
});

test.each([['add', '--intent-to-add'], ['add']])(
  'the fix of a refusal leaves out a .env after git %s %s',
  (...add) => {
    const project = gated();
    leaveFixUncommitted(project, () => {
      project.write({ 'app.js': 'mended\n', '.env': 'PORT=8080\n' });
      project.git(...add, '.env');
    });

    expectFixClears(project);

    expect(shipped(project, 'main')).not.toContain('.env');
  },
);

test('the fix of a refusal is still named once other work has begun', () => {
  const project = gated();
  leaveFixUncommitted(project, () => project.write({ 'app.js': 'mended\n' }));
  project.write({ 'scratch.txt': 'later\n' });

  expect(expectFixClears(project)).toMatch(/git commit .*app\.js/);

  expect(shipped(project, 'main')).not.toContain('scratch.txt');
  expect(project.reviewer.calls).toHaveLength(2);
});

test('under records: committed, the fixes for a branch and its tag leave both on one commit', () => {
  const project = gated({ config: { records: 'committed' } });
  commitChange(project);
  project.git('tag', '--message', 'Release', 'v1');
  approve(project, '--commit', 'HEAD');

  project.shipGate('attach', 'main');
  project.env.GIT_COMMITTER_DATE = '2030-01-01T00:00:00Z';
  project.shipGate('attach', 'v1');

  expect(project.git('describe', 'main')).toBe('v1');
});

const MESSES = {
  staged(project) {
    project.write({ 'src/staged.js': 'staged\n', 'added.js': 'added\n' });
    project.git('add', 'src/staged.js', 'added.js');
  },
  'partly staged'(project) {
    project.write({ 'part.js': 'half\n' });
    project.git('add', 'part.js');
    project.write({ 'part.js': 'half and more\n' });
  },
  unstaged: (project) => project.write({ 'src/edited.js': 'edited\n' }),
  deleted: (project) => project.remove('deleted.js'),
  untracked: (project) => project.write({ 'src/scratch *.txt': 'scratch\n' }),
  ignored: (project) => project.write({ 'local.txt': 'my only copy\n', 'out/a.js': 'built\n' }),
  branch: (project) => project.git('branch', 'bystander'),
  tag: (project) => project.git('tag', '--message', 'Not for now', 'bystander-tag'),
};

function commitChange(project) {
  project.write({ 'app.js': 'two\n' });
  project.git('commit', '--message', 'Two', 'app.js');
}

// Each gets a push blocked, with `mess()` at the point where the user's other work comes in. It
// returns the ref to push and, if the fix commits reviewed files, their names.
const BLOCKS = {
  'a commit that nobody reviewed'(project, mess) {
    commitChange(project);
    mess();
    return { ref: 'main' };
  },
  'a commit of part of what was reviewed'(project, mess) {
    project.write({ 'later.js': 'reviewed, and left for later\n' });
    commitChange(project);
    approve(project);
    mess();
    return { ref: 'main' };
  },
  'work that went on after a review'(project, mess) {
    commitChange(project);
    approve(project);
    project.write({ 'app.js': 'three\n' });
    mess();
    return { ref: 'main' };
  },
  'a damaged result'(project, mess) {
    commitChange(project);
    const { name } = approve(project, '--commit', 'HEAD');
    project.write({ [`.ai/codex/${name}-result.md`]: 'Reformatted.\n' });
    mess();
    return { ref: 'main' };
  },
  'an open request'(project, mess) {
    commitChange(project);
    approve(project, '--commit', 'HEAD');
    project.write({ '.ai/codex/forgotten.md': 'Branch: main\nReview-Status: open\n' });
    mess();
    return { ref: 'main' };
  },
  'another branch'(project, mess) {
    commitOnBranch(project, 'login', { 'app.js': 'two\n', '.gitignore': '', 'local.txt': '' });
    mess();
    return { ref: 'login' };
  },
  'a tag'(project, mess) {
    commitChange(project);
    project.git('tag', '--message', 'Release', 'v1');
    mess();
    return { ref: 'v1' };
  },
  'a fix that was not committed'(project, mess) {
    const fix = { 'app.js': 'mended\n', 'src/new.js': 'new\n' };
    leaveFixUncommitted(project, () => project.write(fix), '--commit', 'HEAD');
    // Any other edit on disk would be unreviewed, and then the commit is simply refused.
    mess(['ignored', 'branch', 'tag']);
    return { ref: 'main', commits: Object.keys(fix) };
  },
};

/** All that is the user's, but for the records, the pushed ref and the files that a fix may commit. */
function stateOf(project, { ref, commits = [] }) {
  const lines = (...args) => project.git(...args).split('\n');
  const files = readdirSync(project.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => !/[\\/]\.(git|ai)[\\/]/.test(file));
  return {
    branch: project.git('symbolic-ref', 'HEAD'),
    refs: lines('for-each-ref').filter((line) => !line.endsWith(`/${ref}`)),
    index: lines('ls-files', '--stage', '--', ...['.ai', ...commits].map((path) => `:!${path}`)),
    files: Object.fromEntries(files.map((file) => [file, readFileSync(file, 'utf8')])),
  };
}

const CASES = Object.keys(BLOCKS).flatMap((block) =>
  ['local', 'committed'].map((records) => [block, records]),
);

test.each(CASES)('the fix for %s, under records: %s, is safe in any mess', (block, records) => {
  const messes = fc.subarray(Object.keys(MESSES), { minLength: 3 });
  const property = fc.property(messes, fc.constantFrom('.', 'src'), (chosen, folder) => {
    const tracked = ['src/staged.js', 'src/edited.js', 'part.js', 'deleted.js'];
    const files = Object.fromEntries(tracked.map((name) => [name, 'one\n']));
    const project = gated({
      config: { records },
      files: { ...files, '.gitignore': 'local.txt\nout/\n' },
    });
    const push = BLOCKS[block](project, (allowed = chosen) => {
      for (const name of chosen.filter((one) => allowed.includes(one))) MESSES[name](project);
    });
    const before = stateOf(project, push);
    const meant = project.git('rev-parse', `${push.ref}^{commit}`);

    expectFixClears(inFolder(project, folder), 'origin', push.ref);

    expect(stateOf(project, push)).toEqual(before);
    const extra = project.git('diff', '--name-only', meant, push.ref, '--', ':!*-receipt.json');
    expect(extra).toBe((push.commits ?? []).join('\n'));
  });
  const seed = CASES.findIndex(([one, mode]) => one === block && mode === records);
  const numRuns = Number(process.env.SHIP_GATE_TEST_MESSES ?? 1);
  fc.assert(property, { seed, numRuns, endOnFailure: true });
});

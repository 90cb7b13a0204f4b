// An override skips a review, which is then owed wherever its change goes, and nowhere else.
import { describe, expect, test } from 'vitest';
import { hasProgram } from '../helpers/programs.ts';
import { approve, atTerminal, createProject, refusal } from '../helpers/reviews.ts';
import { createStack, lastPrompt, lines, MOVES, onBranch, refuse } from './branches.ts';

const withTerminal = test.runIf(hasProgram('script'));
const OLD = lines('old');
const REMOVE_A_LINE = 'grep -vx "old 2" lib.js > x && mv x lib.js';

const onHotfix = () => onBranch({ files: { 'lib.js': OLD, 'yarn.lock': OLD } }, 'hotfix');

function skipReview(project, change) {
  expect(project.shell(change).exitCode).toBe(0);
  expect(atTerminal(project, 'ship-gate override --reason Outage').exitCode).toBe(0);
  project.commit();
}

function editOnMain(project) {
  project.git('switch', '--quiet', 'main');
  project.write({ 'lib.js': `first\n${OLD}`, 'yarn.lock': `first\n${OLD}` });
  project.commit();
  project.git('push', '--quiet');
}

function squashIntoMain(project) {
  project.git('switch', '--quiet', 'main');
  project.git('merge', '--quiet', '--squash', 'hotfix');
  project.commit();
  project.git('push', '--quiet');
}

function reviewNewBranch(project, name, from = 'main') {
  project.git('switch', '--quiet', '--create', name, from);
  project.write({ [`${name}.js`]: 'x\n' });
  const { receipt } = approve(project);
  project.commit();
  return { ...receipt, prompt: lastPrompt(project) };
}

describe.runIf(hasProgram('script'))('a skipped review', () => {
  describe.each([
    ['adds a line', 'echo "a skipped line" >> lib.js', '+a skipped line'],
    ['adds a short line', 'echo "x = 1" >> lib.js', '+x = 1'],
    ['adds a line that is not ASCII', 'echo "größe" >> lib.js', '+größe'],
    ['removes a line', REMOVE_A_LINE, '\n-old 2\n'],
    ['repeats a line', `sed 's/^old 20$/old 9/' lib.js > x && mv x lib.js`, '+old 9'],
    ['indents a line', `sed 's/^old 20$/  &/' lib.js > x && mv x lib.js`, '+  old 20'],
    ['moves a file', 'mv lib.js moved.js', 'moved.js'],
    ['deletes a file', 'rm app.js', 'app.js (deleted file)'],
    ['changes a mode', 'chmod +x lib.js', 'now executable'],
    ['also edits a lock file', 'echo skipped | tee -a lib.js yarn.lock', '+skipped'],
  ])('of a change that %s', (_, change, shown) => {
    test.each([
      ['the default branch', false],
      ['an approval', true],
    ])('since %s is owed after a squash, and not before', (_, isAfterApproval) => {
      const project = onHotfix();
      if (isAfterApproval) {
        project.write({ 'feature.js': OLD.replaceAll('old', 'approved') });
        approve(project);
      }
      skipReview(project, change);
      editOnMain(project);
      expect(reviewNewBranch(project, 'other').follows).toEqual([]);

      squashIntoMain(project);

      expect(reviewNewBranch(project, 'next').prompt).toContain(shown);
    });
  });

  test('keeps its findings from a branch that lacks the change', () => {
    const project = onHotfix();
    project.write({ 'lib.js': `${OLD}eval(a)\n` });
    project.reviewer.will(refusal({ path: 'lib.js' }));
    project.shipGate('review');
    skipReview(project, 'true');
    editOnMain(project);
    expect(reviewNewBranch(project, 'other').earlier).toEqual([]);

    squashIntoMain(project);

    expect(reviewNewBranch(project, 'next').earlier).toMatchObject([{ id: 'F1' }]);
  });

  test.each([
    ['edits a line that it removes', OLD.replace('old 20\n', ''), OLD.replace('old 20', 'new')],
    ['adds the same line elsewhere', `${OLD}return;\n`, `return;\n${OLD}`],
    ['has only part of it', `shared\nlines\n${OLD}own\n`, `shared\nlines\n${OLD}`],
  ])('is not made up for by a branch that %s', (_, skipped, other) => {
    const project = onHotfix();
    project.write({ 'lib.js': skipped });
    skipReview(project, 'true');
    project.git('switch', '--quiet', 'main');
    project.write({ 'lib.js': other });

    expect(reviewNewBranch(project, 'other').follows).toEqual([]);
  });

  test('is owed after a squash with other edits, and a rewrite', () => {
    const project = onHotfix();
    skipReview(project, 'echo skipped | tee -a lib.js');
    editOnMain(project);
    squashIntoMain(project);
    project.write({ 'lib.js': 'rewritten\n' });

    expect(reviewNewBranch(project, 'next').follows).toHaveLength(1);
  });

  test.each(['lib.js', `${'a'.repeat(40)}.js`])(
    'is owed after a conflict in %s that kept both sides',
    (path) => {
      const project = onHotfix();
      skipReview(project, `echo skipped >> ${path}`);
      project.git('switch', '--quiet', 'main');
      project.shell(`printf 'theirs\\nskipped\\n' >> ${path}`);
      project.commit();
      project.git('push', '--quiet');

      expect(reviewNewBranch(project, 'next').prompt).toContain('+skipped');
    },
  );

  test('is owed where the history since has been cut off', () => {
    const project = onHotfix();
    skipReview(project, 'echo skipped >> lib.js && rm app.js');
    editOnMain(project);
    squashIntoMain(project);
    project.git('fetch', '--quiet', '--depth=1');

    expect(reviewNewBranch(project, 'next').prompt).toContain('+skipped');
  });

  test('is not owed elsewhere because the default branch edits the same lock file', () => {
    const project = onHotfix();
    skipReview(project, 'echo skipped >> yarn.lock');
    editOnMain(project);

    expect(reviewNewBranch(project, 'other').follows).toEqual([]);
  });

  test.each(['rm later.js', 'echo kept > later.js'])(
    'of "%s" is not owed on a branch that never had what it removes',
    (change) => {
      const project = createProject({
        files: change.startsWith('rm') ? {} : { 'later.js': 'kept\n' },
      });
      project.write({ 'later.js': 'kept\nremoved\n' });
      project.commit();
      project.git('push', '--quiet');
      project.git('switch', '--quiet', '--create', 'hotfix');
      skipReview(project, change);

      expect(reviewNewBranch(project, 'release', 'main~').follows).toEqual([]);
    },
  );

  test('is not known by a line that came in from the default branch', () => {
    const project = onHotfix();
    project.write({ 'feature.js': OLD.replaceAll('old', 'approved') });
    approve(project);
    project.commit();
    editOnMain(project);
    project.git('switch', '--quiet', 'hotfix');
    project.git('merge', '--quiet', '--no-edit', 'main');
    skipReview(project, 'echo x >> lib.js');

    expect(reviewNewBranch(project, 'other').follows).toEqual([]);
  });
});

withTerminal('an override ends a row of refusals, and its findings stay', () => {
  const project = createProject({ config: { review: { maxRounds: 1 } } });
  refuse(project, { 'app.js': 'two\n' });
  atTerminal(project, 'ship-gate override --reason Outage');
  project.write({ 'app.js': 'three\n' });
  expect(approve(project).receipt).toMatchObject({ round: 1, earlier: [{ id: 'F1' }] });
});

withTerminal('a skipped review is still owed after a merge, an edit and a lost snapshot', () => {
  const project = onBranch();
  project.write({ 'hotfix.js': lines('skipped') });
  atTerminal(project, 'ship-gate override --reason Outage');
  MOVES['a merge'](project).git('push', '--quiet');
  project.remove('.git/ship-gate');

  project.write({ 'hotfix.js': `${lines('skipped')}more\n` });
  approve(project);
  expect(lastPrompt(project)).toContain('+skipped 0');
});

withTerminal('a review of the branch below does not make up for an override', () => {
  const project = createStack();
  atTerminal(project, 'ship-gate override --reason Outage');
  project.commit();
  project.git('switch', '--quiet', 'low');
  approve(project);
  project.git('push', '--quiet', 'origin', 'top:main');

  project.git('switch', '--quiet', '--create', 'next', 'top');
  project.write({ 'next.js': 'x\n' });
  approve(project);
  expect(lastPrompt(project)).toContain('+the upper 0');
});

withTerminal('an override of a change that is too large does not hold up later rounds', () => {
  const project = createProject({ config: { review: { maxParts: 1, maxPartBytes: 2000 } } });
  const fix = (...flags) => project.shipGate('review', '--json', ...flags).json.error.fix.command;
  project.write({ 'vendored.js': lines('vendored').repeat(20) });
  atTerminal(project, fix());
  project.commit();
  project.write({ 'app.js': 'two\n' });
  project.commit();
  expect(fix('--full')).toBe('ship-gate review');

  expect(atTerminal(project, fix()).exitCode).toBe(0);
  expect(lastPrompt(project)).toContain('+two');
  project.write({ 'app.js': 'three\n' });
  approve(project);
});

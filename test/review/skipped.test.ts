// An override skips a review, which is then owed wherever its content goes, and nowhere else.
import { describe, expect, test } from 'vitest';
import { hasProgram } from '../helpers/programs.ts';
import { approve, atTerminal, createProject } from '../helpers/reviews.ts';
import { createStack, lastPrompt, lines, MOVES, onBranch, refuse } from './branches.ts';

const withTerminal = test.runIf(hasProgram('script'));
const OLD = lines('old');

const onHotfix = () => onBranch({ files: { 'lib.js': OLD } }, 'hotfix');

function skipReview(project, change) {
  expect(project.shell(change).exitCode).toBe(0);
  expect(atTerminal(project, 'ship-gate override --reason Outage').exitCode).toBe(0);
  project.commit();
}

function squashIntoMain(project) {
  project.git('switch', '--quiet', 'main');
  project.git('merge', '--quiet', '--squash', 'hotfix');
  project.commit();
  project.git('push', '--quiet');
}

function reviewNewBranch(project, name) {
  project.git('switch', '--quiet', '--create', name, 'main');
  project.write({ [`${name}.js`]: 'x\n' });
  const { receipt } = approve(project);
  project.commit();
  return { ...receipt, prompt: lastPrompt(project) };
}

describe.runIf(hasProgram('script'))('a skipped review', () => {
  test.each([
    ['the default branch', false],
    ['an approval', true],
  ])('since %s is owed after a squash, and not before', (_, isAfterApproval) => {
    const project = onHotfix();
    if (isAfterApproval) {
      project.write({ 'feature.js': lines('approved') });
      approve(project);
    }
    skipReview(project, 'echo skipped >> lib.js && rm app.js');
    expect(reviewNewBranch(project, 'other').follows).toEqual([]);

    squashIntoMain(project);

    expect(reviewNewBranch(project, 'next').prompt).toMatch(/app\.js \(deleted[\s\S]*\+skipped/);
  });

  test('keeps its findings for the branches that have its content', () => {
    const project = onHotfix();
    refuse(project, { 'lib.js': `${OLD}eval(a)\n` }, { path: 'lib.js' });
    skipReview(project, 'true');
    expect(reviewNewBranch(project, 'other').earlier).toEqual([]);

    squashIntoMain(project);
    project.write({ 'lib.js': 'rewritten\n' });

    expect(reviewNewBranch(project, 'next').earlier).toMatchObject([{ id: 'F1' }]);
  });

  test('is owed where the history before it has been cut off', () => {
    const project = onHotfix();
    skipReview(project, 'echo skipped >> lib.js');
    squashIntoMain(project);
    project.git('fetch', '--quiet', '--depth=1');

    expect(reviewNewBranch(project, 'next').prompt).toContain('+skipped');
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
  project.remove('.git/ship-gate/snapshots');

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

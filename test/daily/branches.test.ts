import { describe, expect, test } from 'vitest';
import { hasProgram } from '../helpers/programs.ts';
import { approve, atTerminal, createProject, refusal } from '../helpers/reviews.ts';
import {
  createStack,
  expectPushed,
  lastPrompt,
  lines,
  onBranch,
  push,
  refuse,
} from '../review/branches.ts';

/** Lands `files` on the remote's main, as a teammate would, and returns to the branch. */
function landOnMain(project, files) {
  project.git('switch', '--quiet', 'main');
  project.write(files);
  project.commit();
  project.git('push', '--quiet', '--no-verify');
  project.git('switch', '--quiet', '-');
}

describe('refusals that reach the cap', () => {
  const IMPORTS =
    "import { readFile } from 'node:fs/promises';\nimport { join } from 'node:path';\n";

  function reachCap() {
    const project = onBranch({ config: { review: { maxRounds: 1 } } });
    refuse(project, { 'app.js': `${IMPORTS}one\nwrong\n` });
    return project;
  }

  test('do not count against another branch that has the same import lines', () => {
    const project = reachCap();
    project.commit();
    project.git('switch', '--quiet', '--create', 'other', 'main');
    project.write({ 'app.js': `${IMPORTS}one\nsomething else\n` });
    expect(approve(project).receipt).toMatchObject({ round: 1, earlier: [] });
  });

  test('do not count once that work is thrown away', () => {
    const project = reachCap();
    project.git('restore', 'app.js');
    project.write({ 'other.js': 'something else\n' });
    expect(approve(project).receipt.round).toBe(1);
  });

  test('do not count on a branch of that name that is made anew', () => {
    const project = reachCap();
    const branch = project.git('branch', '--show-current');
    project.git('switch', '--quiet', '--force', 'main');
    project.git('branch', '--delete', '--force', branch);
    // A reflog counts whole seconds.
    const env = { GIT_COMMITTER_DATE: new Date(Date.now() + 1000).toISOString() };
    project.run('git', ['switch', '--create', branch], { env });
    project.write({ 'app.js': 'something else\n' });
    expect(approve(project).receipt.round).toBe(1);
  });

  test('still count after the branch is renamed twice, and its work rewritten', () => {
    const project = reachCap();
    project.git('branch', '--move', 'second-name');
    project.git('branch', '--move', 'third-name');
    project.write({ 'app.js': 'rewritten\n' });
    expect(project.shipGate('review', '--json').json).toMatchObject({
      kind: 'capped',
      open: [{ id: 'F1' }],
    });
  });
});

test('after a rebase the reviewer sees the whole change, and the names of what the base changed', () => {
  const project = onBranch();
  project.write({ 'feature.js': lines('mine') });
  project.commit();
  approve(project);
  landOnMain(project, { 'upstream.js': 'theirs\n' });
  project.git('rebase', '--quiet', 'main');

  const { receipt } = approve(project);

  expect(lastPrompt(project)).toContain('+mine 0');
  expect(lastPrompt(project)).not.toContain('+theirs');
  expect(lastPrompt(project)).toMatch(/The base changed these files.*\n.*\n.*upstream\.js/);
  expect(receipt.since).toEqual({ kind: 'commit', commit: project.git('rev-parse', 'main') });
});

test('a dispute that the reviewer accepted is shown as settled, after an edit and after a rebase', () => {
  const project = onBranch();
  refuse(project, { 'app.js': 'two\n' });
  project.shipGate('answer', 'F1', '--reject', 'The caller checks it.');
  approve(project);

  project.write({ 'app.js': 'two\nthree\n' });
  approve(project);
  expect(lastPrompt(project)).toMatch(/settled[\s\S]*It is wrong\..*The caller checks it\./);

  project.commit();
  landOnMain(project, { 'upstream.js': 'theirs\n' });
  project.git('rebase', '--quiet', 'main');
  expect(approve(project).receipt.earlier).toEqual([]);
  expect(lastPrompt(project)).toContain('The caller checks it.');
});

test('in a stack, each branch costs one look at its own work, and findings go only upwards', () => {
  const project = createStack({ gated: true });
  project.commit();
  approve(project, '--commit', 'low');
  project.reviewer.will(refusal());
  expect(project.shipGate('review', '--commit', 'top').exitCode).toBe(1);
  expect(lastPrompt(project)).toContain('+the upper 0');
  expect(lastPrompt(project)).not.toContain('+lower');
  expect(lastPrompt(project)).toMatch(/The whole change touches[\s\S]*low\.js/);
  expectPushed(project, 'low');
  expect(push(project, 'top').exitCode).toBe(1);

  project.git('switch', '--quiet', '--create', 'third');
  project.write({ 'third.js': 'x\n' });
  expect(approve(project).receipt).toMatchObject({ round: 2, earlier: [{ id: 'F1' }] });
});

test("a branch's author is remembered until another is named, or runs the command", () => {
  const project = onBranch({ config: { review: { reviewer: undefined } } });
  const reviewer = (env, ...flags) =>
    project.run('ship-gate', ['review', '--dry-run', '--json', ...flags], { env }).json.reviewer;
  project.write({ 'app.js': 'two\n' });
  expect(project.shipGate('review', '--reviewer', 'scripted', '--author', 'codex').exitCode).toBe(
    0,
  );
  project.write({ 'app.js': 'three\n' });

  expect(reviewer({})).toBe('claude');
  expect(reviewer({}, '--author', 'claude')).toBe('codex');
  expect(reviewer({ CLAUDECODE: '1' })).toBe('codex');
  project.git('switch', '--quiet', '--create', 'other');
  expect(reviewer({})).toBe('codex');
});

test.runIf(hasProgram('script'))('an overridden commit ships, and the next round reads it', () => {
  const project = createProject({ gated: true });
  project.write({ 'hotfix.js': 'skipped\n' });
  project.commit();
  project.write({ 'app.js': 'two\n' });
  expect(atTerminal(project, 'ship-gate override --commit HEAD --reason Outage').exitCode).toBe(0);
  expectPushed(project);

  project.git('switch', '--quiet', '--create', 'next');
  project.commit();
  approve(project, '--commit', 'HEAD');
  expect(lastPrompt(project)).toContain('+skipped');
  expectPushed(project);

  project.write({ 'app.js': 'three\n' });
  project.commit();
  approve(project, '--commit', 'HEAD');
  expect(lastPrompt(project)).not.toContain('skipped');
});

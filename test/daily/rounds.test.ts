// A day's work around rounds: people keep typing, and commit in pieces.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { approve, reasons, refusal } from '../helpers/reviews.ts';
import { expectPushed, lastPrompt, lines, onBranch, push } from '../review/branches.ts';
import { background, until } from '../runs/runs.ts';

const APP = lines('old');
const TWO_HUNKS = `ready\n${APP}unfinished\n`;

describe('a line typed during a review', () => {
  test('is named, and the frozen content keeps its approval', () => {
    const project = onBranch();
    project.write({ 'app.js': 'two\n' });
    project.reviewer.will({ run: `echo late >> ${project.path('app.js')}` });

    const { exitCode, stdout } = project.shipGate('review');

    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/modified +app\.js/)]);
    expect(project.shipGate().exitCode).toBe(1);
    project.write({ 'app.js': 'two\n' });
    expect(reasons(project)).toEqual([]);

    project.write({ 'app.js': 'two\nlate\n' });
    approve(project);
    expect(lastPrompt(project)).toContain('\n two\n+late\n');
  });

  test('does not disturb the review of a commit, and nor does a switch of branch', () => {
    const project = onBranch({ gated: true });
    project.write({ 'app.js': 'two\n' });
    project.commit();
    project.reviewer.will({
      run: `cd ${project.root} && git switch -qc next main && echo late >> app.js`,
    });

    expect(approve(project, '--commit', 'HEAD').receipt.branch).toBe('change');

    expectPushed(project, 'change');
    expect(project.read('app.js')).toBe('one\nlate\n');
  });
});

describe('a commit that is not the working tree', () => {
  const HABITS = {
    'a scratch file': (project) => {
      project.git('commit', '--quiet', '--all', '--message', 'Ready');
      project.write({ 'scratch.txt': 'unfinished\n' });
    },
    'git add -p': (project) => {
      project.write({ 'app.js': TWO_HUNKS });
      project.run('git', ['add', '--patch'], { input: 'y\nn\n' });
      project.git('commit', '--quiet', '--message', 'Ready');
    },
    'a formatter at commit time': (project) => {
      project.write({ 'app.js': `READY\n${APP}` });
      approve(project);
      const format = '#!/bin/sh\ntr A-Z a-z < app.js > x && mv x app.js && git add app.js\n';
      writeFileSync(project.path('.git/hooks/pre-commit'), format, { mode: 0o755 });
      project.commit();
    },
    'work after the commit': (project) => {
      project.commit();
      project.write({ 'app.js': TWO_HUNKS });
    },
  };

  test.each(Object.keys(HABITS))('after %s, the printed review lets it be pushed', (habit) => {
    const project = onBranch({ gated: true, files: { 'app.js': APP } });
    project.write({ 'app.js': `ready\n${APP}` });
    HABITS[habit](project);
    const state = () => [project.git('status', '--short', '--branch'), project.read('app.js')];
    const [before, calls] = [state(), project.reviewer.calls.length];

    const { output } = push(project);
    expect(output).toMatch(/ship-gate review --commit \S+$/m);
    expect(project.shell(/ship-gate review --commit \S+$/m.exec(output)[0]).exitCode).toBe(0);

    expectPushed(project);
    expect(project.reviewer.calls).toHaveLength(calls + 1);
    expect(lastPrompt(project)).toContain('+ready');
    expect(lastPrompt(project)).not.toContain('unfinished');
    expect(state()).toEqual(before);
  });

  test('costs no call where its content was approved before the work went on', () => {
    const project = onBranch({ gated: true });
    project.write({ 'app.js': 'two\n' });
    approve(project);
    project.commit();
    project.write({ 'app.js': 'unfinished\n' });
    expect(push(project).output).toContain('ship-gate review --commit');

    approve(project, '--commit', 'HEAD');

    expectPushed(project);
    expect(project.reviewer.calls).toHaveLength(1);
  });

  test('is reviewed on a branch that is not checked out, while another review runs', async () => {
    const project = onBranch({ gated: true }, 'finished');
    project.write({ 'finished.js': 'finished\n' });
    project.commit();
    project.git('switch', '--quiet', '--create', 'current', 'main');
    project.write({ 'current.js': 'current\n' });
    const go = join(scratchFolder(), 'go');
    project.reviewer.will(
      { run: `until [ -e ${go} ]; do sleep 0.1; done; test -f current.js`, ...refusal() },
      { run: 'test -f finished.js && test ! -e current.js' },
    );
    const slow = background(project, 'review');
    try {
      await until(() => project.reviewer.calls.length === 1);
      expect(approve(project, '--commit', 'finished').receipt.branch).toBe('finished');
      expectPushed(project, 'finished');
    } finally {
      writeFileSync(go, '');
      await slow.ended;
    }

    expect(await slow.ended).toBe(1);
    expect(reasons(project)).toContain('not-approved');
    expect(project.git('branch', '--show-current')).toBe('current');
  });
});

test('the untracked files that a review includes are named before the call', () => {
  const project = onBranch({ files: { '.gitignore': '*.log\n' } });
  project.write({ 'app.js': 'two\n', 'notes.txt': 'mine\n', 'debug.log': '', 'added.js': 'x\n' });
  project.git('add', 'added.js');
  const said = join(scratchFolder(), 'said');
  project.reviewer.will({ run: `cp ${said} ${said}-by-then` });

  expect(project.shell(`ship-gate review > ${said} 2>&1`).exitCode).toBe(0);

  expect(readFileSync(`${said}-by-then`, 'utf8')).toMatch(/untracked files: notes\.txt\n/);
});

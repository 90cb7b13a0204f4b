// A commit is reviewed without the working tree, so the config on disk must not decide for it.
import { expect, test } from 'vitest';
import { commitOnBranch, expectFixClears, gated } from '../helpers/pushes.ts';
import { approve, configure, reasons } from '../helpers/reviews.ts';

const push = (project, ...args) => project.run('git', ['push', 'origin', ...args]).exitCode;

test('an uncommitted edit does not drop the proof of a commit', () => {
  const project = gated({ config: { proof: 'node --check app.js' } });
  project.write({ 'app.js': 'if (\n' });
  project.commit();
  configure(project, { proof: undefined });

  expect(project.shipGate('review', '--commit', 'HEAD', '--json').json.kind).toBe('proof-failed');
});

test("a branch's own proof runs, whatever is checked out", () => {
  const project = gated();
  commitOnBranch(project, 'strict', {
    '.ship-gate.yaml': `${project.read('.ship-gate.yaml')}proof: exit 3\n`,
  });

  expect(project.shipGate('review', '--commit', 'strict', '--json').json.exitCode).toBe(3);
  expect(push(project, 'strict')).toBe(1);
});

test('an old release is not held to a proof that came after it', () => {
  const project = gated();
  project.write({ 'app.js': 'two\n' });
  project.commit();
  project.git('tag', 'v1');
  approve(project, '--commit', 'v1');
  configure(project, { proof: 'node newer.js' });

  expect(reasons(project, '--commit', 'v1')).toEqual([]);
  expect(push(project, 'main')).toBe(0);
});

test('a config does not come to loosen the gate by being untracked and ignored', () => {
  const project = gated();
  project.git('rm', '--quiet', '--cached', '.ship-gate.yaml');
  project.write({ '.gitignore': '.ship-gate.yaml\n' });
  configure(project, { push: { refs: ['refs/heads/other'] } });
  project.commit();

  expect(push(project, 'main')).toBe(1);
});

test('the fix for a branch that shares its name with a tag reviews the branch', () => {
  const project = gated();
  project.git('tag', 'v2');
  commitOnBranch(project, 'v2', { 'app.js': 'two\n' });

  expectFixClears(project, 'origin', 'refs/heads/v2');
  expect(project.reviewer.calls).toHaveLength(1);
});

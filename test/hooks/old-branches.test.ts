// A hook that is a committed file goes away with a checkout or a stash. The gate must not.
import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { openFolder } from '../helpers/repository.ts';
import { approve } from '../helpers/reviews.ts';
import {
  addWorktree,
  barePath,
  doctor,
  expectBlocked,
  expectSuccess,
  hasConfigHooks,
  keep,
  kept,
  push,
  refLine,
  runHusky,
  setUp,
  writeProgram,
} from './pushes.ts';

const NOTE_COMMIT = 'echo ran >> "$HOME/commits"\n';

/** A project that had husky and hooks of its own on the branch `old`, before it had the gate. */
function huskyProject() {
  const project = createProject({
    '.husky/pre-push': keep('lines'),
    '.husky/pre-commit': NOTE_COMMIT,
  });
  runHusky(project);
  project.git('branch', 'old');
  return project;
}

function onOldBranch(project) {
  project.git('switch', '--quiet', 'old');
  return project;
}

function expectOwnHooksRun(project) {
  approve(project);
  project.shell('rm -f "$HOME/commits"');
  project.commit();
  expect(kept(project, 'commits')).toBe('ran\n');
  expectSuccess(push(project));
  expect(kept(project, 'lines')).toBe(refLine(project));
}

test('a branch from before the set-up is gated, and any push is judged once', () => {
  const project = createProject();
  project.git('branch', 'old');
  approve(setUp(project));
  project.commit();
  const trial = project.run('git', ['push', '--dry-run', 'origin', 'main']);
  expect(trial.output.match(/Ship gate open/g)).toHaveLength(1);

  expectBlocked(onOldBranch(project), { env: { PATH: barePath(project) } });

  expect(push(project).output.match(/Ship gate blocked/g)).toHaveLength(1);
  expect(doctor(project).output).toContain('✔ hook');
});

test("on such a branch, the project's own husky hooks still run", () => {
  const project = onOldBranch(setUp(huskyProject()));

  expectBlocked(project);
  expectOwnHooksRun(project);
});

test("an install on such a branch runs husky's prepare, and leaves the gate on", () => {
  const project = onOldBranch(setUp(huskyProject()));

  runHusky(project);

  expectBlocked(project);
  expectOwnHooksRun(project);
});

test('a stash of what init staged leaves the gate on', () => {
  const project = huskyProject();
  expectSuccess(project.shipGate('init'));

  project.git('stash');

  expectBlocked(project);
  expectOwnHooksRun(project);
});

test('a linked worktree on such a branch is gated, and runs its own hooks', () => {
  const project = setUp(huskyProject());
  project.write({ '.husky/pre-commit': 'exit 1\n' });

  const worktree = onOldBranch(addWorktree(project));

  expectBlocked(worktree);
  expectOwnHooksRun(worktree);
});

test('with a committed hooks folder, a recent git gates such a branch, or doctor names it', () => {
  const project = createProject();
  writeProgram(project, 'tools/hooks/commit-msg', '#!/bin/sh\ngrep -qv Bad "$1"\n');
  project.git('config', 'core.hooksPath', 'tools/hooks');
  project.git('branch', 'old', project.commit());

  setUp(project);

  expect(() => project.commit('Bad')).toThrow();
  if (hasConfigHooks) expectBlocked(onOldBranch(project));
  else expect(doctor(project).output).toMatch(/! hook .*not gated.*: old/);
});

test('a hook that husky has no shim for is passed on too', () => {
  const project = huskyProject();
  writeProgram(project, '.husky/_/reference-transaction', '#!/bin/sh\ncat >> "$HOME/refs"\n');

  const commit = setUp(project).commit();

  expect(kept(project, 'refs')).toContain(commit);
});

test.each([
  ['moved', renameSync],
  ['copied', (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true })],
])('a clone that is %s stays gated', (_, move) => {
  const project = setUp(huskyProject());
  const root = join(scratchFolder(), 'a [new] "place"');
  move(project.root, root);

  const moved = onOldBranch(openFolder(root, project.env));

  expectBlocked(moved);
  expectOwnHooksRun(moved);
});

test('after a move, a linked worktree keeps its hooks, and doctor says how to cover old branches', () => {
  const project = setUp(huskyProject());
  const worktree = addWorktree(project);
  const moved = openFolder(join(scratchFolder(), 'a [new] "place"'), project.env);
  renameSync(project.root, moved.root);
  moved.git('worktree', 'repair');

  expectBlocked(worktree);
  expect(doctor(worktree).output).toMatch(/! hook .*relay.*\n.*Run: .* init$/m);

  expectSuccess(moved.shell('npx ship-gate init --hook-only'));
  worktree.git('clean', '--force');
  worktree.git('restore', '.');
  expectBlocked(onOldBranch(worktree));
});

test('a later change of core.hooksPath takes effect, and the gate stays on', () => {
  const project = setUp(huskyProject());
  writeProgram(project, '.git/hooks/pre-commit', '#!/bin/sh\necho other > "$HOME/commits"\n');

  project.git('config', '--unset', 'core.hooksPath');

  project.commit();
  expect(kept(project, 'commits')).toBe('other\n');
  expectBlocked(project);

  // With the hook in the git folder, git is left to find it by itself.
  expectSuccess(project.shipGate('init'));
  expect(project.git('rev-parse', '--git-path', 'hooks')).toBe('.git/hooks');
  expectBlocked(project);
});

test('a hook that another tool writes over the relay keeps running, after the gate', () => {
  const project = setUp(createProject());
  const hook = `${project.git('rev-parse', '--git-path', 'hooks')}/pre-push`;
  expectSuccess(
    project.run('sh', ['-c', 'cat > "$0"', hook], { input: `#!/bin/sh\n${keep('lines')}\n` }),
  );

  expectBlocked(setUp(project));

  approve(project);
  project.commit();
  expectSuccess(push(project));
  expect(kept(project, 'lines')).toBe(refLine(project));
});

// Needs a git that reads hooks from its config, so it is skipped even in the full suite.
test.runIf(hasConfigHooks)("without the relay, a recent git's config gates such a branch", () => {
  const project = setUp(huskyProject());
  project.remove('.git/ship-gate-hooks');

  expectBlocked(onOldBranch(project));
});

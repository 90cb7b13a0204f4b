// The relay stands between an older git and the user's hooks, which must run as they would without it.
import { cpSync, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import { openFolder } from '../helpers/repository.ts';
import { approve } from '../helpers/reviews.ts';
import {
  addWorktree,
  doctor,
  expectBlocked,
  expectSuccess,
  hasConfigHooks,
  keep,
  kept,
  managedProject,
  push,
  refLine,
  review,
  runHusky,
  setUp,
  writeProgram,
} from './pushes.ts';

const note = (word) => `echo ${word} >> "$HOME/ran"`;
const OWN_HOOKS = {
  '.husky/pre-push': `${keep('lines')}\n${note('own-push')}\n`,
  '.husky/post-commit': `${note('own-commit')}\n`,
};

/** A project that had husky on the branch `old`, before it had the gate. */
function huskyProject(files = OWN_HOOKS) {
  const project = managedProject(files);
  runHusky(project);
  project.git('branch', 'old');
  return setUp(project);
}

/** Commits and pushes approved work, and gives what the hooks noted. */
function ship(project) {
  approve(project);
  project.shell('rm -f "$HOME/ran"');
  project.commit();
  const pushed = push(project);
  expectSuccess(pushed);
  expect(pushed.output.match(/Ship gate open/g)).toHaveLength(1);
  return kept(project, 'ran').trim().split('\n');
}

test("on an older branch, also after husky's install there, the gate and the own hooks run", () => {
  const project = huskyProject();
  project.git('switch', '--quiet', 'old');
  runHusky(project);

  expectBlocked(project);
  expect(ship(project)).toEqual(['own-commit', 'own-push']);
  expect(kept(project, 'lines')).toBe(refLine(project));
});

test('a clone that is moved or copied stays gated', () => {
  const project = huskyProject();
  project.git('switch', '--quiet', 'old');
  const [copy, moved] = ['a [new] "place"', 'moved'].map((name) => join(scratchFolder(), name));
  cpSync(project.root, copy, { recursive: true, verbatimSymlinks: true });
  renameSync(project.root, moved);

  expectBlocked(openFolder(copy, project.env));
  expectBlocked(openFolder(moved, project.env));
});

test('hooks that ask git for their folder find their helpers, and other repositories keep theirs', () => {
  const project = managedProject();
  const other = 'cd "$(mktemp -d)" && git init -q && git rev-parse --git-path hooks >> "$HOME/ran"';
  writeProgram(
    project,
    '.githooks/pre-commit',
    `#!/bin/sh\n. "$(git config core.hooksPath)/lib.sh"\n`,
  );
  writeProgram(
    project,
    '.githooks/commit-msg',
    `#!/bin/sh\n. "$(git rev-parse --git-path hooks)/lib.sh"\n${other}\n`,
  );
  project.write({ '.githooks/lib.sh': note('lib') });
  project.git('config', 'core.hooksPath', '.githooks');

  expect(ship(setUp(project))).toEqual(['lib', 'lib', '.git/hooks']);
});

test.each(['main', 'old'])('a push that a hook starts on the branch %s is gated', (branch) => {
  const project = huskyProject({ '.husky/post-commit': 'git push origin HEAD:main || true\n' });
  project.git('switch', '--quiet', branch);

  const { output } = project.run('git', ['commit', '--allow-empty', '--message', 'Push me']);

  expect(output).toContain('Ship gate blocked');
});

test("our scripts give git no argument that Git for Windows' shell would take for a path", () => {
  const project = huskyProject();

  const { stderr } = project.shell('git commit --allow-empty -m Trace && git push origin main', {
    env: { GIT_TRACE: '1' },
  });

  const calls = stderr.match(/built-in: git (config|rev-parse|hook) .*/g);
  expect(calls.length).toBeGreaterThan(3);
  expect(calls.filter((call) => / !?\//.test(call.replace(/['\\]/g, '')))).toEqual([]);
});

test.runIf(hasConfigHooks)("a current git gets no relay, and core.hooksPath is husky's", () => {
  const project = huskyProject();

  expect(project.git('config', '--get-all', 'core.hooksPath')).toBe('.husky/_');
  expect(existsSync(project.path('.git/ship-gate-hooks'))).toBe(false);
});

describe.skipIf(hasConfigHooks)('on an older git', () => {
  test('a hook that husky has no shim for is passed on too', () => {
    const project = huskyProject();
    writeProgram(project, '.husky/_/reference-transaction', '#!/bin/sh\ncat >> "$HOME/refs"\n');

    const commit = setUp(project).commit();

    expect(kept(project, 'refs')).toContain(commit);
  });

  test('a later change of core.hooksPath takes effect, and the gate stays on', () => {
    const project = huskyProject();
    writeProgram(project, '.git/hooks/pre-commit', `#!/bin/sh\n${note('other')}\n`);

    project.git('config', '--unset', 'core.hooksPath');

    expectBlocked(project);
    expect(ship(project)).toEqual(['other']);
    expectSuccess(project.shipGate('init'));
    expect(project.git('rev-parse', '--git-path', 'hooks')).toBe('.git/hooks');
  });

  test('a hooks path that leads back to the relay does not start it for ever', () => {
    const project = huskyProject();
    project.git('config', 'core.hooksPath', '.git/ship-gate-hooks/');

    expectSuccess(
      project.run('git', ['commit', '--allow-empty', '-m', 'Ends'], { timeout: 20_000 }),
    );
  });

  test("a tool's hook runs after the own one, with the ref lines, and can refuse", () => {
    const project = huskyProject();
    const overwrite = (name, body) =>
      writeProgram(project, `.git/ship-gate-hooks/${name}`, `#!/bin/sh\n${body}\n`);
    overwrite('pre-push', `${keep('tool-lines')}\n${note('tool')}`);
    project.shell(`echo '${note('appended')}' >> .git/ship-gate-hooks/post-commit`);
    expect(doctor(project).output).toMatch(/✖ hook .*\n(.*\n)*.*Run: .* init$/m);

    expectSuccess(project.shipGate('init', '--hook-only'));

    expect(ship(project)).toEqual(['own-commit', 'appended', 'own-push', 'tool']);
    expect(kept(project, 'tool-lines')).toBe(refLine(project));
    overwrite('pre-commit', 'exit 1');
    expectSuccess(project.shipGate('init', '--hook-only'));
    expect(() => project.commit()).toThrow();
    expect(project.shipGate('init', '--remove').output).toMatch(/hooks\.others: .*pre-commit/);
  });

  test.runIf(hasProgram('git-lfs'))(
    "a new worktree, which lacks husky's shims, uploads to LFS",
    () => {
      const project = setUp(managedProject());
      project.run('git', ['lfs', 'install', '--skip-repo']);
      const worktree = addWorktree(project);
      worktree.git('lfs', 'track', '*.bin');
      worktree.write({ 'large.bin': 'large\n' });

      ship(worktree);

      expect(project.remote.shell('find lfs/objects -type f').stdout).not.toBe('');
    },
  );

  test('review and doctor report a worktree whose own hooks path overrules the relay', () => {
    const project = huskyProject();
    const worktree = addWorktree(project);
    project.git('config', 'extensions.worktreeConfig', 'true');
    worktree.git('config', '--worktree', 'core.hooksPath', '/dev/null');

    expect(review(worktree).output).toContain('The pre-push hook is off');

    const [hook] = doctor(worktree, '--json').json.checks;
    expect(hook.status).toBe('failed');
    expectSuccess(worktree.shell(hook.fix.command));
    expect(doctor(worktree).output).toContain('✔ hook');
  });
});

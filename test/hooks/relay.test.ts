// The relay stands between git and the user's hooks, which must run as they would without it.
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { hasProgram } from '../helpers/programs.ts';
import { approve } from '../helpers/reviews.ts';
import {
  doctor,
  expectBlocked,
  expectSuccess,
  keep,
  kept,
  push,
  refLine,
  runHusky,
  setUp,
  writeProgram,
} from './pushes.ts';

const note = (word) => `echo ${word} >> "$HOME/ran"`;
const OWN_HOOKS = {
  '.husky/pre-push': `${keep('lines')}\n${note('own-push')}\n`,
  '.husky/post-commit': `${note('own-commit')}\n`,
};

function huskyProject(files = {}) {
  const project = createProject(files);
  project.env.PATH += `${delimiter}${join(projectRoot, 'test/hooks/node_modules/.bin')}`;
  runHusky(project);
  return setUp(project);
}

function overwrite(project, name, body) {
  writeProgram(project, `.git/ship-gate-hooks/${name}`, `#!/bin/sh\n${body}\n`);
}

function expectMended(project, ...flags) {
  expect(doctor(project).output).toMatch(/✖ hook .*Another tool.*pre-push.*\n.*Run: .* init$/m);
  expectSuccess(project.shipGate('init', ...flags));
  expect(project.shipGate('init', ...flags, '--json').json.steps).toEqual([]);
  project.commit();
  expect(doctor(project).output).toContain('✔ hook');
  expectBlocked(project);
}

/** Commits and pushes approved work. Gives what the hooks noted, and git's trace of the push. */
function ship(project) {
  approve(project);
  project.shell('rm -f "$HOME/ran"');
  project.commit();
  const pushed = push(project, { env: { GIT_TRACE: '1' } });
  expectSuccess(pushed);
  expect(pushed.output.match(/Ship gate open/g)).toHaveLength(1);
  return { ran: kept(project, 'ran').trim().split('\n'), trace: pushed.output };
}

describe('another tool writes over the relay', () => {
  test.runIf(hasProgram('git-lfs')).each([
    ['hooks of its own', OWN_HOOKS, ['own-commit', 'own-push']],
    ["init's pre-push, which calls LFS", { '.husky/post-commit': note('own') }, ['own']],
  ])('Git LFS, in a project with %s', (_, files, expected) => {
    const project = huskyProject(files);
    expectSuccess(project.shell('git lfs install --skip-repo && git lfs update --force'));
    project.git('lfs', 'track', '*.bin');
    project.write({ 'large.bin': 'large\n' });

    expectMended(project, '--hook-only');

    const { ran, trace } = ship(project);
    expect(ran).toEqual(expected);
    expect(trace.match(/exec: git-lfs pre-push/g)).toHaveLength(1);
    const remote = project.git('remote', 'get-url', 'origin');
    expect(project.run('find', [join(remote, 'lfs/objects'), '-type', 'f']).stdout).not.toBe('');
  });

  test('lefthook', () => {
    const project = huskyProject(OWN_HOOKS);
    const config = `pre-push:\n  scripts:\n    tool.sh: { runner: sh, use_stdin: true }\n`;
    project.write({ 'lefthook.yml': config, '.lefthook/pre-push/tool.sh': note('tool') });
    setUp(project);
    expectSuccess(project.shell('lefthook install --force'));

    expectMended(project);

    expect(ship(project).ran).toEqual(['own-commit', 'own-push', 'tool']);
  });

  test("simple-git-hooks, which by itself replaces husky's shims and not the relay", () => {
    const project = huskyProject(OWN_HOOKS);
    project.write({ '.simple-git-hooks.json': JSON.stringify({ 'pre-push': note('tool') }) });
    setUp(project);
    expectSuccess(project.shell('simple-git-hooks'));
    expectBlocked(project);
    expect(ship(project).ran).toEqual(['own-commit', 'tool']);

    expectSuccess(project.shell('cp .husky/_/pre-push .git/ship-gate-hooks/'));
    runHusky(project);
    project.git('commit', '--quiet', '--all', '--message', 'Back to husky');
    project.write({ 'more.txt': 'not reviewed\n' });
    expectMended(project);

    expect(ship(project).ran).toEqual(['own-commit', 'own-push', 'tool']);
  });

  test('both hooks get the ref lines, and the later tool can refuse', () => {
    const project = huskyProject(OWN_HOOKS);
    overwrite(project, 'pre-push', keep('tool-lines'));
    expectMended(project, '--hook-only');

    ship(project);
    expect(kept(project, 'lines')).toBe(refLine(project));
    expect(kept(project, 'tool-lines')).toBe(refLine(project));

    overwrite(project, 'pre-commit', 'exit 1');
    expectSuccess(project.shipGate('init', '--hook-only'));
    expect(() => project.commit()).toThrow();
  });

  test('a line that a tool appends runs once, even after a post-commit hook that fails', () => {
    const project = huskyProject({ '.husky/post-commit': `${note('own')}\nexit 1\n` });
    const file = '.git/ship-gate-hooks/post-commit';
    project.write({ [file]: `${project.read(file)}${note('tool')}\n` });

    expectSuccess(project.shipGate('init', '--hook-only'));

    expect(ship(project).ran).toEqual(['own', 'tool']);
  });

  test("taking the relay away does not delete that tool's hook", () => {
    const project = huskyProject();
    overwrite(project, 'pre-commit', note('tool'));
    project.git('config', 'core.hooksPath', '.githooks');

    expect(project.shipGate('init').output).toMatch(/ship-gate-hooks\.others.*pre-commit/);

    expect(project.read('.git/ship-gate-hooks.others/pre-commit')).toContain(note('tool'));
  });
});

describe('hooks that ask git for the hooks path', () => {
  function addHooksFolder(project) {
    const parts = 'for part in "$(git config core.hooksPath)"/pre-commit.d/*; do . "$part"; done';
    const library = '. "$(git rev-parse --git-path hooks)/lib.sh"';
    writeProgram(project, '.githooks/pre-commit', `#!/bin/sh\n${parts}\n`);
    writeProgram(project, '.githooks/commit-msg', `#!/bin/sh\n${library}\n`);
    project.write({ '.githooks/pre-commit.d/a': note('lint'), '.githooks/lib.sh': note('lib') });
    project.git('config', 'core.hooksPath', '.githooks');
    return project;
  }

  test('in a committed hooks folder, they find their helpers', () => {
    const project = setUp(addHooksFolder(createProject()));

    expectBlocked(project);
    expect(ship(project).ran).toEqual(['lint', 'lib']);
  });

  test('after a change from husky to such a folder, doctor asks for init, which mends it', () => {
    const project = addHooksFolder(huskyProject());
    expect(doctor(project).output).toMatch(/✖ hook .*hooks path.*\n.*Run: .* init$/m);

    setUp(project);

    expectBlocked(project);
    expect(ship(project).ran).toEqual(['lint', 'lib']);
  });

  test('under husky, doctor names them', () => {
    const project = huskyProject({
      '.husky/post-merge': '. "$(git config core.hooksPath)/../lib.sh"\n',
      '.husky/post-checkout': '. "$(git rev-parse --git-path hooks)/../lib.sh"\n',
      '.husky/pre-commit': '# Husky sets core.hooksPath.\n',
    });

    expect(doctor(project).output).toMatch(
      /! hook .*: \.husky\/post-checkout, \.husky\/post-merge$/m,
    );
  });
});

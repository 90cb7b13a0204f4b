import { symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository, openFolder } from '../helpers/repository.ts';
import { approve } from '../helpers/reviews.ts';
import {
  addWorktree,
  doctor,
  expectBlocked,
  expectBothRun,
  expectSuccess,
  initializedProject,
  keep,
  kept,
  managedProject,
  push,
  refLine,
  runHusky,
  setUp,
  writeProgram,
} from './pushes.ts';

const SHELL_HOOK = `#!/bin/sh\n${keep('lines')}\nexit 0\n`;

describe('hooks in the git folder', () => {
  test('a shell hook keeps every byte, and the hooks beside it keep running', () => {
    const project = createProject();
    const own = Buffer.from(`${SHELL_HOOK}# caf\xe9\n`, 'latin1');
    writeProgram(project, '.git/hooks/pre-push', own);
    writeProgram(project, '.git/hooks/post-commit', '#!/bin/sh\necho ran > "$HOME/commit"\n');

    setUp(project);

    const { stdout } = project.run('sed', ['2d', '.git/hooks/pre-push'], {
      encoding: 'latin1',
      env: { LANG: 'C' },
    });
    expect(stdout).toBe(own.toString('latin1'));
    expect(kept(project, 'commit')).toBe('ran\n');
    expectBothRun(project);
  });

  test('a hook in another language runs after the gate', () => {
    const project = createProject();
    const copy =
      "const fs = require('fs'); fs.writeFileSync(process.env.HOME + '/lines', fs.readFileSync(0))";
    writeProgram(project, '.git/hooks/pre-push', `#!/usr/bin/env node\n${copy}\n`);

    expectBothRun(setUp(project));
  });

  test('a link to a committed script keeps its name, and the script is not edited', () => {
    const project = createProject();
    const script = `#!/bin/sh\n[ "$(basename "$0")" = pre-push ] && ${keep('lines')}\n`;
    writeProgram(project, 'tools/hook', script);
    symlinkSync('../../tools/hook', project.path('.git/hooks/pre-push'));

    expectBothRun(setUp(project));
    expect(project.read('tools/hook')).toBe(script);
  });

  test('a hook that was switched off is kept, and stays off', () => {
    const project = createRepository();
    project.addRemote();
    project.write({ '.git/hooks/pre-push': '#!/bin/sh\nexit 1\n' });

    approve(setUp(project));
    project.commit();

    expectSuccess(push(project));
    expect(project.read('.git/hooks/pre-push')).toBe('#!/bin/sh\nexit 1\n');
  });
});

describe('core.hooksPath', () => {
  test('a committed hooks folder is added to', () => {
    const project = createProject();
    writeProgram(project, 'tools/hooks/pre-push', SHELL_HOOK);
    project.git('config', 'core.hooksPath', 'tools/hooks');

    expectBothRun(setUp(project));
    expect(project.git('config', '--local', 'core.hooksPath')).toBe('tools/hooks');
  });

  test('a folder that all repositories share gates only this one', () => {
    const project = createProject();
    writeProgram(openFolder(project.env.HOME, project.env), 'hooks/pre-push', SHELL_HOOK);
    project.git('config', '--global', 'core.hooksPath', '~/hooks');

    expectBothRun(setUp(project));

    const other = createRepository();
    other.addRemote();
    expectSuccess(push(other, { env: { HOME: project.env.HOME } }));
    expect(kept(project, 'lines')).toBe(refLine(other));
  });

  test("the project's own husky, below the root, is added to and can install again", () => {
    const project = createProject({ 'web/.husky/pre-push': keep('lines') }, { folder: 'web' });
    const husky = () => runHusky(project, 'web/.husky');
    husky();

    setUp(project);
    husky();

    expect(project.git('status', '--porcelain')).toBe('');
    expectBothRun(project);
  });

  test('hooks that are turned off stay off, and the gate runs', () => {
    const project = createProject();
    writeProgram(project, '.git/hooks/pre-commit', '#!/bin/sh\nexit 1\n');
    project.git('config', '--global', 'core.hooksPath', '/dev/null');

    expectBlocked(setUp(project));
  });

  test("an install in a worktree that uses the main one's hooks does not edit them", () => {
    const project = initializedProject();
    project.git('config', 'core.hooksPath', project.path('.husky/_'));
    const worktree = addWorktree(project);

    expectSuccess(project.shipGate('-C', worktree.root, 'init', '--hook-only'));

    expect(project.git('status', '--porcelain')).toBe('');
    expectBlocked(worktree);
  });

  test("a hook that another tool wrote over husky's shim keeps running", () => {
    const project = initializedProject();
    writeProgram(project, '.husky/_/pre-push', SHELL_HOOK);

    expectBothRun(setUp(project));
  });
});

describe('links in husky', () => {
  test('a linked hook keeps its name and its folder, and the shared script is not edited', () => {
    const script = `. "$(dirname "$0")/common.sh"\ncat > "$HOME/$(basename "$0")-$kind"\n`;
    const project = createProject({ 'tools/hook': script, '.husky/common.sh': 'kind=lines\n' });
    symlinkSync('../tools/hook', project.path('.husky/pre-push'));
    project.commit();

    setUp(project);

    expect(project.read('tools/hook')).toBe(script);
    expect(project.git('status', '--porcelain', '.husky')).toBe('');
    expectBothRun(project, 'pre-push-lines');
  });

  test('.husky itself may be a link', () => {
    const project = createProject({ 'tools/husky/pre-push': keep('lines') });
    symlinkSync('tools/husky', project.path('.husky'));

    expectBothRun(setUp(project));
  });
});

describe('hook managers', () => {
  test('lefthook runs the gate, also after it installs again, and for any ref', () => {
    const own = `# Ours\npre-push:\n    scripts:\n        keep.sh: { runner: sh, use_stdin: true }\n`;
    const project = managedProject({ 'lefthook.yml': own });
    writeProgram(project, '.lefthook/pre-push/keep.sh', SHELL_HOOK);
    expectSuccess(project.shell('lefthook install'));

    setUp(project);
    expect(project.read('lefthook.yml').startsWith(own)).toBe(true);
    expectSuccess(project.shell('lefthook install --force'));
    expectSuccess(project.shipGate('init', '--hook-only'));
    expectBothRun(project);

    // Lefthook sees nothing to push here, because the current branch is up to date.
    project.git('branch', '--set-upstream-to=origin/main');
    project.git('switch', '--quiet', '--create', 'other');
    project.write({ 'other.txt': 'not reviewed\n' });
    project.commit();
    project.git('switch', '--quiet', 'main');
    expect(project.run('git', ['push', 'origin', 'other']).output).toContain('Ship gate blocked');
  });

  test('a lefthook with no pre-push hook yet is gated before and after its next install', () => {
    const project = managedProject({ 'lefthook.yml': 'pre-commit:\n  jobs:\n    - run: "true"\n' });

    expectBlocked(setUp(project));
    expectSuccess(project.shell('lefthook install'));
    project.commit();
    expectBlocked(project);
  });

  test('a lefthook that skips the branch, writes its hooks anew by itself, or is gone', () => {
    const job = '  jobs:\n    - run: "true"\n';
    const project = createProject({
      'lefthook.yml': `pre-commit:\n${job}pre-push:\n  skip:\n    - ref: main\n${job}`,
    });
    const LEFTHOOK_BIN = join(projectRoot, 'test/hooks/node_modules/.bin/lefthook');
    project.env.LEFTHOOK_BIN = LEFTHOOK_BIN;
    expectSuccess(project.run(LEFTHOOK_BIN, ['install']));

    expectSuccess(project.shipGate('init'));
    // Lefthook notices a change of its config by the second.
    utimesSync(project.path('lefthook.yml'), new Date(), new Date(Date.now() + 5000));
    project.commit();

    expect(project.read('.git/hooks/pre-push')).not.toContain('keep this first');
    expectBlocked(project);
    expectBlocked(project, { env: { LEFTHOOK_BIN: 'true' } });
  });

  test("doctor does not run lefthook's other commands", () => {
    const project = managedProject({
      'lefthook.yml': `pre-push:\n  commands:\n    slow:\n      run: echo ran > "$HOME/slow"\n`,
    });
    expectSuccess(project.shell('lefthook install'));

    const [hook] = doctor(setUp(project), '--json').json.checks;

    expect(hook.status).toBe('ok');
    expect(kept(project, 'slow')).toBe('');
    approve(project);
    project.commit();
    push(project);
    expect(kept(project, 'slow')).toBe('ran\n');
  });

  test("simple-git-hooks' own command runs after the gate", () => {
    const manifest = { 'simple-git-hooks': { 'pre-push': keep('lines') } };
    const project = managedProject({ 'package.json': JSON.stringify(manifest, null, 2) });
    expectSuccess(project.shell('simple-git-hooks'));

    expectBothRun(setUp(project));
  });

  test.runIf(hasProgram('pre-commit'))(
    'pre-commit runs the gate, also after it installs again',
    () => {
      const hook = {
        id: 'own',
        name: 'own',
        entry: 'echo',
        language: 'system',
        always_run: true,
        stages: ['push'],
      };
      const config = JSON.stringify({ repos: [{ repo: 'local', hooks: [hook] }] });
      const project = createProject({ '.pre-commit-config.yaml': config });
      const install = () => expectSuccess(project.shell('pre-commit install --hook-type pre-push'));
      install();

      expectBlocked(setUp(project));
      install();
      expectBlocked(project);

      approve(project);
      project.commit();
      const passed = push(project);
      expectSuccess(passed);
      expect(passed.output).toMatch(/own\.+Passed/);
    },
  );
});

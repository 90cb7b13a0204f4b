import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject, install } from '../helpers/installed.ts';
import { hasProgram } from '../helpers/programs.ts';
import { approve } from '../helpers/reviews.ts';
import {
  cloneOf,
  expectSuccess,
  keep,
  kept,
  managedProject,
  push,
  refLine,
  runHusky,
  setUp,
  writeProgram,
} from './pushes.ts';

/** Every folder and file of the project and of its git folder, but for git's own data. */
function contents(project) {
  const skipped = ['node_modules', 'objects', 'logs', 'refs', 'index', 'COMMIT_EDITMSG'].map(
    (name) => `-name ${name} -prune -o`,
  );
  const list = '-type f -exec cksum {} + -type f -perm -100 -print -o ! -type f -print';
  return project.shell(`find . ${skipped.join(' ')} \\( ${list} \\) | sort`).stdout.split('\n');
}

test.each([
  ['a plain Node project', {}, 'true', []],
  [
    'a team',
    { '.gitignore': '.ai/', '.prettierrc': '', '.ship-gate.yaml': 'proof: "true"' },
    'true',
    ['--team'],
  ],
  ['no package.json', {}, 'rm package.json', []],
  [
    'its own husky',
    { '.husky/pre-push': 'true', 'package.json': '{"scripts":{"prepare":"husky;"}}' },
    runHusky,
    [],
  ],
  [
    'a husky that was never installed',
    { '.husky/pre-commit': 'true', 'package.json': '{"scripts":{"prepare":"husky"}}' },
    'true',
    [],
  ],
  ['an empty hooks folder', {}, 'mkdir .githooks && git config core.hooksPath .githooks', []],
  [
    'a hook of one open line',
    { '.git/hooks/pre-push': '#!/bin/sh' },
    'chmod +x .git/hooks/pre-push',
    [],
  ],
  ['lefthook', { 'lefthook.yml': 'pre-push:\n  jobs:\n    - run: "true"' }, 'lefthook install', []],
  ['a hooks folder', { '.githooks/a': '' }, 'git config core.hooksPath .githooks', []],
  [
    'a hook in Python',
    { '.git/hooks/pre-push': '#!/usr/bin/python3\n' },
    'chmod +x .git/hooks/pre-push',
    [],
  ],
])(
  'in %s, init and init --remove leave the files and the git config as they were',
  (_, files, prepare, flags) => {
    const project = managedProject(files);
    if (typeof prepare === 'string') expectSuccess(project.shell(prepare));
    else prepare(project);
    const before = contents(project);

    expectSuccess(project.shipGate('init', ...flags));
    expect(contents(project)).not.toEqual(before);
    const { json } = project.shipGate('init', '--remove', '--json');

    expect(contents(project)).toEqual(before);
    expect(json.advice.join()).not.toContain('left for you');
    expectSuccess(push(project));
    expect(project.shipGate('init', '--remove', '--json').json.steps).toEqual([]);
  },
);

test("in a teammate's clone it takes our lines out, and keeps the records and the config", () => {
  const files = {
    'package.json': '{"scripts":{"prepare":"echo built"}}',
    'lefthook.yml': '# Ours\ncolors: false\n',
  };
  const clone = cloneOf(setUp(createProject(files)));
  const shipGate = install(clone.root, clone.env);
  expectSuccess(shipGate('init', '--hook-only'));
  approve(clone);
  const records = clone.shell('ls .ai/codex').stdout;

  expect(shipGate('init', '--remove').output).toMatch(/left for you: \.ship-gate\.yaml/);

  for (const [name, content] of Object.entries(files)) expect(clone.read(name)).toBe(content);
  expect(clone.read('.git/config')).not.toContain('ship-gate"]');
  expect(existsSync(clone.path('.git/hooks/pre-push'))).toBe(false);
  expect(clone.shell('ls .ai/codex').stdout).toBe(records);
  expect(records).toContain('receipt');
});

test.runIf(hasProgram('git-lfs'))(
  'a hook that was added to since keeps running, and LFS uploads',
  () => {
    const project = setUp(createProject());
    project.run('git', ['lfs', 'install', '--skip-repo']);
    project.git('lfs', 'track', '*.bin');
    project.write({
      '.husky/pre-push': `${project.read('.husky/pre-push')}echo ran > "$HOME/ran"\n`,
    });

    expectSuccess(project.shipGate('init', '--remove'));

    project.write({ 'model.bin': Buffer.alloc(2000, 7) });
    project.commit();
    expectSuccess(push(project));
    expect(project.remote.shell('find lfs/objects -type f -size 2000c').stdout).not.toBe('');
    expect(kept(project, 'ran')).toBe('ran\n');
  },
);

test('a hook that other repositories share is left alone', () => {
  const project = createProject();
  const hook = '#!/bin/sh\ntrue # ship-gate: keep this first\n';
  writeProgram(project, '../home/hooks/pre-push', hook);
  project.git('config', '--global', 'core.hooksPath', '~/hooks');

  expectSuccess(setUp(project).shipGate('init', '--remove'));

  expect(project.read('../home/hooks/pre-push')).toBe(hook);
});

test('a hook that another tool wrote since is left alone', () => {
  const project = managedProject();
  project.remove('package.json');
  setUp(project);
  writeProgram(project, '.git/hooks/pre-push', `#!/bin/sh\n${keep('lines')}\n`);

  expectSuccess(project.shipGate('init', '--remove'));

  expectSuccess(push(project));
  expect(kept(project, 'lines')).toBe(refLine(project));
});

test('a husky that the project has installed since init stays on', () => {
  const project = setUp(createProject({ '.husky/pre-push': keep('lines') }));
  runHusky(project);

  expectSuccess(project.shipGate('init', '--remove'));

  expectSuccess(push(project));
  expect(kept(project, 'lines')).toBe(refLine(project));
});

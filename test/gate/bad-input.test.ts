import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import { openFolder, userEnvironment } from '../helpers/repository.ts';
import { approve, atTerminal, createProject } from '../helpers/reviews.ts';

function expectOneMessage(repository, message, ...args) {
  const { exitCode, stdout, stderr } = repository.shipGate(...args);
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
}

test.each(['check', 'fingerprint', 'review', 'request', 'log'])(
  '%s outside a repository says so',
  (command) => {
    expectOneMessage(openFolder(scratchFolder(), userEnvironment()), /repository/, command);
  },
);

test('a broken config shuts an open gate, and names the line and column', () => {
  const project = createProject();
  approve(project);
  project.write({ '.ship-gate.yaml': 'review:\n  maxRound: 2\n' });

  expectOneMessage(project, /\.ship-gate\.yaml:2:3: unknown key "maxRound"/);
  expect(project.shipGate('--json').json).toMatchObject({
    open: false,
    reasons: [{ code: 'bad-config' }],
    changes: [],
  });
});

test('a malformed receipt shuts an open gate, until the printed fix sets it aside', () => {
  const project = createProject();
  approve(project);
  project.write({ '.ai/codex/old-receipt.json': '{"payload":' });

  expectOneMessage(project, /old-receipt\.json is not a receipt/);
  project.shell(project.shipGate('--json').json.reasons[0].fix.command);
  expect(project.shipGate().exitCode).toBe(0);
});

test('a failing git gives no part of a hash', () => {
  const project = createProject();
  const folder = scratchFolder();
  writeFileSync(join(folder, 'git'), '#!/bin/sh\necho "fatal: disk on fire" >&2\nexit 128\n', {
    mode: 0o755,
  });
  project.env.PATH = `${folder}${delimiter}${project.env.PATH}`;
  expectOneMessage(project, /disk on fire/, 'fingerprint');
  expectOneMessage(project, /disk on fire/, 'check');
});

test.each([
  [['reveiw'], /unknown command 'reveiw'/],
  [['--comit', 'HEAD'], /unknown option/],
  [['check', '--commit', 'nowhere'], /"nowhere" is not a commit/],
  [['check', '--commit', ''], /"" is not a commit/],
  [['check', '--policy', ''], /"" is not a commit/],
  [['review', '--reviewer', 'nobody'], /no agent "nobody"/],
  [['answer', 'F9', '--fixed', 'Done'], /no finding F9/],
  [['consume', 'nothing'], /no request "nothing"/],
])('%j is exit 2', (args, message) => {
  expectOneMessage(createProject(), message, ...args);
});

test('-C runs in another folder, and --json has the documented shape', () => {
  const project = createProject({ files: { 'src/a.js': '' } });
  approve(project);
  project.write({ 'app.js': 'two\n' });

  const { json } = openFolder(scratchFolder(), project.env).shipGate(
    '-C',
    project.path('src'),
    '--json',
  );

  expect(json).toEqual({
    open: false,
    fingerprint: project.shipGate('fingerprint').stdout.trim(),
    reasons: [
      {
        code: 'content-changed',
        message: expect.stringMatching(
          /^1 file changed since review .*-main-r1-[\w.]+ \(scripted, approved\)$/,
        ),
        fix: {
          steps: [['ship-gate', '-C', project.path('src'), 'review']],
          command: `ship-gate -C ${project.path('src')} review`,
          needsPerson: false,
        },
      },
    ],
    changes: [{ path: 'app.js', kind: 'modified' }],
  });
});

test('a fix names npx only where the package is installed', () => {
  const project = createProject({ files: { '.gitignore': 'node_modules\n' } });
  expect(project.shipGate().stdout).not.toContain('npx');
  mkdirSync(project.path('node_modules/.bin'), { recursive: true });
  symlinkSync(process.execPath, project.path('node_modules/.bin/ship-gate'));
  expect(project.shipGate().stdout).toContain('npx ship-gate review');
});

test.runIf(hasProgram('script'))('colour is for terminals, and NO_COLOR turns it off', () => {
  const project = createProject();
  project.env.TERM = 'xterm';
  expect(atTerminal(project, 'ship-gate').stdout).toContain('\x1b[31m');
  expect(atTerminal(project, 'NO_COLOR=1 ship-gate').stdout).not.toContain('\x1b[31m');
  expect(project.shipGate().stdout).not.toContain('\x1b');
});

test('help into a reader that has left prints no error', () => {
  expect(createProject().shell('ship-gate review --help | true').stderr).toBe('');
});

test.each(['help', 'help review'])('`%s` is no error', (line) => {
  const { exitCode, stdout, stderr } = createProject().shipGate(...line.split(' '));

  expect(stdout).toContain('Usage: ship-gate');
  expect([exitCode, stderr]).toEqual([0, '']);
});

test('every command has help with an example', () => {
  const project = createProject();
  const commands = [...project.shipGate('--help').stdout.matchAll(/^ {2}([a-z]+)/gm)]
    .map(([, name]) => name)
    .filter((name) => !['help', 'hook'].includes(name));
  expect(commands).toContain('review');
  for (const name of commands)
    expect(project.shipGate(name, '--help').stdout).toContain('Examples:');
});

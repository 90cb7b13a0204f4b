import { expect, test } from 'vitest';
import { createProject } from '../helpers/installed.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository, openFolder, shipGateBin } from '../helpers/repository.ts';
import { approve, configure, sampleReviewer } from '../helpers/reviews.ts';
import {
  addWorktree,
  barePath,
  expectBlocked,
  expectSuccess,
  hasConfigHooks,
  initializedProject,
  keep,
  kept,
  push,
  refLine,
  runHusky,
  setUp,
} from './pushes.ts';

test.each(['.', 'web'])('a new worktree with no node_modules is gated: package in %s', (folder) => {
  const project = initializedProject(folder);

  expectBlocked(addWorktree(project));
});

test('the gate outlasts git clean -fdx and git stash --all', () => {
  const project = createProject();
  expectSuccess(project.shipGate('init'));

  project.git('clean', '-fdx', '--exclude=node_modules');
  expectBlocked(project);

  project.git('stash', '--all');
  const { exitCode, output } = push(project);
  expect(output).toMatch(
    /Ship gate blocked: .* cannot find ship-gate.*\n.*Install this project's packages/,
  );
  expect(exitCode).toBe(1);
});

test('a checkout with CRLF line ends has a hook that runs', () => {
  const project = createProject();
  project.git('config', 'core.autocrlf', 'true');
  setUp(project).remove('.husky/pre-push');
  project.git('restore', '.husky');

  expect(project.read('.husky/pre-push')).toContain('\r\n');
  expect(project.shipGate('init', '--json').json.steps).toEqual([]);
  expectBlocked(project);
  approve(project);
  project.commit();
  expectSuccess(push(project));
});

test('after an upgrade by nvm, a GUI client runs the new Node and the new ship-gate', () => {
  const repository = createRepository();
  repository.addRemote();
  setUp(repository);
  const { HOME, PATH } = repository.env;
  const home = openFolder(HOME, repository.env);
  home.write({ 'old.cjs': 'process.exit(0)', '.profile': `echo Welcome; export PATH='${PATH}'\n` });
  repository.git('config', 'ship-gate.program', home.path('old.cjs'));
  const gui = { env: { PATH: barePath(repository), SHELL: '/bin/sh' }, detached: true };
  expectBlocked(repository, gui);

  repository.git('config', 'ship-gate.node', home.path('gone/node'));
  expectBlocked(repository, gui);
});

test.runIf(hasConfigHooks)('a client that starts the hook file by itself is gated', () => {
  const project = initializedProject();

  const { exitCode, output } = project.run('.husky/_/pre-push', ['origin'], {
    input: refLine(project),
  });

  expect([exitCode, output]).toEqual([1, expect.stringContaining('Ship gate blocked')]);
});

test("the gate runs before the project's own husky commands, which still get the ref lines", () => {
  const own = `# Ours\n${keep('lines')}\nexit 0\n`;
  const project = setUp(createProject({ '.husky/pre-push': own }));
  expect(project.read('.husky/pre-push').replace(/.*\n/, '')).toBe(own);

  expectBlocked(project);
  expect(kept(project, 'lines')).toBe('');

  approve(project);
  project.commit();
  expectSuccess(push(project));
  expect(kept(project, 'lines')).toBe(refLine(project));
});

test('a push with nothing to send passes without starting ship-gate', () => {
  const project = initializedProject();
  project.git('push', '--no-verify', 'origin', 'main');
  project.remove('node_modules');

  expectSuccess(push(project));
});

test('a GUI client with neither node nor npx on its PATH is gated', () => {
  const project = initializedProject();
  const bin = barePath(project);

  expectBlocked(project, { env: { PATH: bin } });
  approve(project);
  project.commit();
  expectSuccess(push(project, { env: { PATH: bin } }));
});

test('a hook in a linked worktree judges that worktree, and not the main one', () => {
  const project = initializedProject();
  const worktree = addWorktree(project);
  worktree.write({ 'feature.txt': 'new\n' });
  approve(worktree);
  worktree.commit();
  project.write({ 'elsewhere.txt': 'not reviewed\n' });

  expectSuccess(push(worktree));
});

test("under the GIT_DIR of a linked worktree's hook, a proof's git init leaves the repository alone", () => {
  const project = initializedProject();
  const worktree = addWorktree(project);
  const agents = { sample: { command: ['node', sampleReviewer] } };
  configure(worktree, {
    agents,
    review: { reviewer: 'sample' },
    proof: 'cd "$(mktemp -d)" && git init -q && git config user.name Proof',
  });
  const review = `node '${shipGateBin}' review`;
  runHusky(worktree);
  worktree.write({ '.husky/pre-commit': `test -n "$GIT_DIR" && ${review}\n` });

  worktree.commit();

  expect(worktree.shipGate('check').exitCode).toBe(0);
  expect(project.read('.git/config')).not.toMatch(/Proof|bare = true/);
});

test.runIf(hasProgram('git', ['lfs', 'version'])).each(['before', 'after'])(
  'with CRLF, and LFS set up %s init: review, stage, commit, amend and push passes, and uploads',
  (when) => {
    const project = createProject();
    project.git('config', 'core.autocrlf', 'true');
    if (when === 'after') setUp(project);
    project.run('git', ['lfs', 'install']);
    project.git('lfs', 'track', '*.bin');
    if (when === 'before') setUp(project);
    project.write({ 'model.bin': Buffer.alloc(2000, 7), 'notes.txt': 'one\r\ntwo\r\n' });

    approve(project);
    project.commit();
    project.git('commit', '--quiet', '--amend', '--message', 'Reworded');
    expectSuccess(push(project));

    expect(project.git('cat-file', 'blob', 'HEAD:notes.txt')).toBe('one\ntwo');
    expect(project.remote.shell('find lfs/objects -type f -size 2000c').stdout).not.toBe('');
    project.write({ 'model.bin': Buffer.alloc(2000, 8) });
    project.commit();
    expectBlocked(project);
  },
);

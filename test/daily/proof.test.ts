// Which code a round runs: the subject's proof, and the user's own reviewer.
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { createRepository, shipGateBin } from '../helpers/repository.ts';
import { approve, configure, createProject, reasons } from '../helpers/reviews.ts';
import { expectPushed, onBranch } from '../review/branches.ts';

describe('the proof', () => {
  /** A project with one new commit. `runs()` gives the folder and the app.js that each proof saw. */
  function withProof(command, config = {}) {
    const log = join(scratchFolder(), 'log');
    const proof = `echo "$(pwd -P) $(cat app.js)" >> ${log} && ${command}`;
    const files = { '.gitignore': 'node_modules\n' };
    const project = onBranch({ gated: true, files, config: { proof, ...config } });
    project.write({ 'app.js': 'two\n', 'node_modules/tool': '' });
    project.commit();
    const read = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
    const runs = () =>
      read().map((line) => line.replace(project.root, 'here').replace(/^\/\S+/, 'scratch'));
    return { ...project, runs };
  }

  test('runs in the working tree while that holds the commit, with no setup', () => {
    const project = withProof('test -f node_modules/tool', { setup: 'exit 1' });
    approve(project, '--commit', 'HEAD');
    expect(project.runs()).toEqual(['here two']);
    expectPushed(project);
  });

  test('runs in a scratch checkout with its submodules after setup, once the work went on', () => {
    const project = withProof('test -f node_modules/fresh && test ! -e node_modules/tool', {
      setup: 'grep -qx pinned lib/lib.js && mkdir node_modules && touch node_modules/fresh',
    });
    const library = createRepository({ 'lib.js': 'pinned\n' });
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, 'lib');
    project.commit();
    project.write({ 'app.js': 'unfinished\n', 'lib/lib.js': 'unfinished\n' });

    approve(project, '--commit', 'HEAD');

    expect(project.runs()).toEqual(['scratch two']);
    expectPushed(project);
  });

  test('that fails in a scratch checkout names setup, and nobody is called', () => {
    const project = withProof('test -f node_modules/tool');
    project.write({ 'app.js': 'unfinished\n' });
    const { exitCode, stdout } = project.shipGate('review', '--commit', 'HEAD');
    expect([exitCode, project.reviewer.calls]).toEqual([1, []]);
    expect(stdout).toContain('setup: npm ci');
  });

  test('is not blamed for what setup rewrites, and the way on keeps the flags', () => {
    const project = withProof('true', { setup: 'echo more >> app.js' });
    project.write({ 'app.js': 'unfinished\n' });
    const flags = ['--commit', 'HEAD', '--base', 'origin/main', '--prove'];

    const { stdout } = project.shipGate('review', ...flags);

    expect(stdout).toMatch(/while the setup ran.*app\.js.*npm ci/s);
    expect(stdout).not.toContain('ignore');
    expect(stdout).toMatch(new RegExp(`person.*review ${flags.join(' ')}`));
    expect(project.runs()).toEqual([]);
  });

  test('is not passed for a commit by a fix that is only on disk', () => {
    const project = withProof('grep -qx fixed app.js');
    project.write({ 'app.js': 'fixed\n' });
    expect(project.shipGate('review', '--commit', 'HEAD', '--json').json.kind).toBe('proof-failed');
  });

  test('runs again on the frozen content if the user types meanwhile', () => {
    const project = withProof('echo half-typed > "$TYPED_IN" && grep -qx three app.js');
    project.env.TYPED_IN = project.path('app.js');
    project.write({ 'app.js': 'three\n' });

    const { json } = project.shipGate('review', '--json');

    expect(project.runs()).toEqual(['here three', 'scratch three']);
    expect(json).toMatchObject({ kind: 'moved', receipt: { outcome: 'approved' } });
    project.write({ 'app.js': 'three\n' });
    expect(reasons(project)).toEqual([]);
  });

  test('of a commit that no local branch contains runs only with --prove', () => {
    const project = withProof('true');
    project.git('push', '--quiet', '--no-verify', 'origin', 'change:theirs');
    project.git('switch', '--quiet', 'main');
    project.git('branch', '--delete', '--force', 'change');

    const { exitCode, json } = project.shipGate('review', '--commit', 'origin/theirs', '--json');
    expect([exitCode, json.kind, json.fix.needsPerson]).toEqual([1, 'unproven', true]);
    expect(project.runs()).toEqual([]);
    expect(reasons(project, '--commit', 'origin/theirs')).toEqual(['proof-missing']);

    expect(project.shell(json.fix.command).exitCode).toBe(0);
    expect(project.runs()).toEqual(['scratch two']);
    expect(reasons(project, '--commit', 'origin/theirs')).toEqual([]);
    expect(project.reviewer.calls).toHaveLength(1);
  });

  test('cannot be vouched for through the library', () => {
    const project = createProject({ config: { proof: 'exit 1' } });
    const dist = pathToFileURL(join(shipGateBin, '../..'));
    const program = `
      import { fingerprint } from '${dist}/core.js';
      import { review } from '${dist}/review.js';
      const proven = { command: 'exit 1', fingerprint: await fingerprint() };
      const claim = { proven, provenFingerprint: proven.fingerprint };
      console.log((await review(claim, claim)).kind);`;

    const { output } = project.run(process.execPath, ['--input-type=module', '--eval', program]);

    expect(output).toBe('proof-failed\n');
    expect(reasons(project)).toEqual(['not-reviewed']);
  });
});

test.each([
  ['as an argument', ['sh', 'tools/review']],
  ['as the program', ['./tools/review']],
])('a commit cannot supply its own reviewer, %s', (_, command) => {
  const says = (verdict) =>
    `#!/bin/sh\necho '${JSON.stringify({ verdict, summary: 'Read it.', findings: [] })}'\n`;
  const project = createProject({ config: { agents: { scripted: { command } } } });
  project.write({ 'tools/review': says('REVISE') });
  chmodSync(project.path('tools/review'), 0o755);
  project.commit();
  project.git('switch', '--quiet', '--create', 'theirs');
  project.write({ 'tools/review': says('APPROVED'), 'kind.sh': says('APPROVED') });
  configure(project, {
    review: { reviewer: 'kind' },
    agents: { kind: { command: ['sh', 'kind.sh'] } },
  });
  project.commit();
  project.git('switch', '--quiet', 'main');

  expect(project.shipGate('review', '--commit', 'theirs', '--json').json.receipt).toMatchObject({
    outcome: 'refused',
    reviewer: { name: 'scripted' },
  });
});

test('a commit cannot supply a reviewer that is named without its ending', () => {
  const says = (verdict) =>
    `console.log('${JSON.stringify({ verdict, summary: 'Read.', findings: [] })}')`;
  const project = createProject({
    files: { 'tools/review.js': says('REVISE') },
    config: { agents: { scripted: { command: ['node', 'tools/review'] } } },
  });
  project.git('switch', '--quiet', '--create', 'theirs');
  project.write({ 'tools/review.js': says('APPROVED') });
  project.commit();
  project.git('switch', '--quiet', 'main');

  expect(project.shipGate('review', '--commit', 'theirs', '--json').json.receipt.outcome).toBe(
    'refused',
  );
});

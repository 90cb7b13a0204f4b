import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import {
  expectBlocked,
  expectFixClears,
  expectPush,
  followFix,
  gated,
  inFolder,
} from '../helpers/pushes.ts';
import { openFolder } from '../helpers/repository.ts';
import { approve, configure, reasons, refusal } from '../helpers/reviews.ts';
import { cloneElsewhere } from '../helpers/team.ts';

function commitApproved(project, text) {
  project.write({ 'app.js': text });
  approve(project);
  return project.commit();
}

function commitRefused(project, text) {
  project.write({ 'app.js': text });
  const commit = project.commit();
  project.reviewer.will(refusal());
  expect(project.shipGate('review').exitCode).toBe(1);
  return commit;
}

describe('approved content stays approved', () => {
  test('an old tag is checked out for a rollback', () => {
    const project = gated();
    project.write({ 'app.js': 'first release\n' });
    project.git('tag', 'v1', project.commit());
    approve(project);
    commitApproved(project, 'second release\n');
    expectPush(project, 'origin', 'main', 'v1');

    project.git('switch', '--quiet', '--detach', 'v1');

    expect(reasons(project)).toEqual([]);
    expectPush(project, '--force', 'origin', 'HEAD:main');
  });

  test('the work goes back to approved bytes after a refusal', () => {
    const project = gated();
    commitApproved(project, 'good\n');
    commitRefused(project, 'bad\n');

    project.git('checkout', 'HEAD~', '--', 'app.js');
    project.commit('Go back');

    expect(reasons(project)).toEqual([]);
    expectPush(project);
  });

  test('an approved tag is pushed while other content stands refused', () => {
    const project = gated();
    project.git('tag', 'v1', commitApproved(project, 'good\n'));
    commitRefused(project, 'bad\n');

    expectPush(project, 'origin', 'v1');
    expectBlocked(project, 'origin', 'main');
  });
});

test('a refused commit ships under no new name, though the default branch holds it', () => {
  const project = gated();
  project.git('tag', 'v1', commitRefused(project, 'bad\n'));
  commitApproved(project, 'mended\n');
  expectPush(project);

  expect(expectBlocked(project, 'origin', 'v1')).toContain('refused this content');
  expectBlocked(project, 'origin', 'v1:refs/heads/production');
});

describe('push.refs', () => {
  const NOT_PAGES = { push: { refs: ['refs/**', '!refs/heads/gh-pages'] } };

  test('an edit that nobody approved does not turn the gate off', () => {
    const project = gated();
    project.write({ 'app.js': 'unreviewed\n' });
    project.commit();
    configure(project, { push: { refs: ['refs/heads/master'] } });
    expect(expectBlocked(project)).toContain('push.refs counts once it is approved');

    project.commit();
    expectBlocked(project);
  });

  test('an approved edit counts, and the ref that it lets off gets a line', () => {
    const project = gated();
    configure(project, { push: { refs: ['refs/heads/main'] } });
    commitApproved(project, 'approved\n');
    project.write({ 'app.js': 'draft\n' });
    project.commit();

    expect(expectPush(project, 'origin', 'main:draft')).toContain('draft pass: not gated');
  });

  test("holds in the worktree of a site's branch, which has no config", () => {
    const project = gated({ config: NOT_PAGES });
    project.git('worktree', 'add', '--quiet', '--detach', '../site');
    const site = inFolder(project, '../site');
    site.git('switch', '--quiet', '--orphan', 'gh-pages');
    site.write({ 'index.html': 'Hello\n' });
    site.commit();

    expectPush(site, 'origin', 'gh-pages');
    expectBlocked(site, 'origin', 'gh-pages:other');
  });

  test('is named by the refusal of a subtree push, whose fix works too', () => {
    const project = gated({ files: { 'site/index.html': 'Hello\n' } });
    const subtreePush = () =>
      project.run('git', ['subtree', 'push', '--prefix', 'site', 'origin', 'pages']);

    const { exitCode, output } = subtreePush();
    expect(exitCode).not.toBe(0);
    expect(output).toContain('leave it out of push.refs');
    followFix(project, output);

    expect(subtreePush().exitCode).toBe(0);
    expect(project.remote.git('show', 'pages:index.html')).toBe('Hello');
    expect(project.git('branch', '--show-current')).toBe('main');
  });
});

test("a tag that is pushed by the remote's URL is pushed to that remote", () => {
  const project = gated();
  project.git('tag', 'v1');
  project.write({ 'app.js': 'unreviewed\n' });
  project.git('tag', 'v2', project.commit());

  expectPush(project, `file://${project.remote.root}`, 'v1');
  expectBlocked(project, `file://${project.remote.root}`, 'v2');
});

test("a fork is brought level with upstream, and with no other remote's work", () => {
  const project = gated();
  const parent = cloneElsewhere(project.remote);
  parent.write({ 'app.js': 'theirs\n' });
  parent.commit();
  project.git('remote', 'add', '--fetch', 'stranger', parent.root);
  project.git('merge', '--quiet', '--ff-only', 'stranger/main');
  expectBlocked(project);

  project.git('remote', 'rename', 'stranger', 'upstream');
  expect(expectPush(project)).toContain("upstream's default branch");

  project.write({ 'app.js': 'mine\n' });
  project.commit();
  expectBlocked(project);
});

test.runIf(hasProgram('strace', ['-V']))(
  'the hook on a commit that was approved by itself opens no file that the commit ships',
  () => {
    const project = gated({ files: { 'src/covered.js': 'one\n' } });
    const log = join(scratchFolder(), 'calls');
    const opened = () => {
      const traced = ['-f', '-o', log, '-e', 'trace=%file', 'git', 'push', '--dry-run'];
      expect(project.run('strace', traced).output).toContain('Ship gate open');
      return readFileSync(log, 'utf8').match(/.*open.*(covered|app)\.js.*/g) ?? [];
    };
    commitApproved(project, 'two\n');
    expect(opened()).not.toEqual([]);

    approve(project, '--commit', 'HEAD');

    expect(opened()).toEqual([]);
  },
);

describe('code in .ai', () => {
  const SCRIPT = { '.ai/deploy.sh': 'echo one\n' };

  test('is shown to the reviewer, and an edit to it shuts the gate, but one to notes does not', () => {
    const project = gated();
    project.write({ ...SCRIPT, '.ai/notes.md': 'A thought.\n' });
    approve(project);
    expect(project.reviewer.calls[0].prompt).toContain('+echo one');
    expect(project.reviewer.calls[0].prompt).not.toContain('A thought.');
    project.write({ '.ai/notes.md': 'Another.\n', '.ai/more/todo.txt': '' });
    project.commit();
    expectPush(project);

    project.write({ '.ai/deploy.sh': 'echo two\n' });
    expect(project.shipGate('--json').json.changes).toEqual([
      { path: '.ai/deploy.sh', kind: 'modified' },
    ]);
    project.commit();

    expect(expectFixClears(project)).toContain('.ai/deploy.sh');
    expect(project.reviewer.calls[1].prompt).toContain('+echo two');
  });

  test('shuts the gate on a machine with no git too, unless git ignores it', () => {
    const project = gated({ files: { ...SCRIPT, '.gitignore': '.ai/cache/\n' } });
    commitApproved(project, 'two\n');
    const env = { ...project.env, PATH: scratchFolder() };
    const server = openFolder(project.root, env);

    project.write({ '.ai/notes.md': 'A thought.\n', '.ai/cache/built.js': '' });
    expect([reasons(server), reasons(server, '--commit', 'HEAD')]).toEqual([[], []]);

    chmodSync(project.path('.ai/deploy.sh'), 0o755);
    expect(reasons(server)).toEqual(['content-changed']);
    chmodSync(project.path('.ai/deploy.sh'), 0o644);
    project.write({ '.ai/new.js': '' });
    expect(reasons(server)).toEqual(['content-changed']);
    project.commit();
    expect(reasons(server, '--commit', 'HEAD')).toEqual(['content-changed']);
  });
});

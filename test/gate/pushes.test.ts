import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  commitOnBranch,
  expectBlocked,
  expectFixClears,
  expectPush,
  gated,
} from '../helpers/pushes.ts';
import { shipGateBin } from '../helpers/repository.ts';
import { approve, createProject, refusal } from '../helpers/reviews.ts';
import { cloneElsewhere } from '../helpers/team.ts';

function commitApproved(project, files = { 'app.js': 'approved\n' }) {
  project.write(files);
  approve(project);
  return project.commit();
}

describe('the commit is not what was reviewed', () => {
  test('blocks stale staging', () => {
    const project = gated();
    project.write({ 'app.js': 'draft\n' });
    project.git('add', 'app.js');
    project.write({ 'app.js': 'final\n' });
    approve(project);
    project.git('commit', '--message', 'Draft');
    expect(expectBlocked(project)).toMatch(/modified +app\.js +\(committed but not reviewed\)/);
  });

  test('blocks a partial commit and a file that was never added', () => {
    const project = gated({ files: { 'lib.js': 'one\n' } });
    project.write({ 'app.js': 'two\n', 'lib.js': 'two\n', 'new.js': 'new\n' });
    approve(project);
    project.git('commit', '--message', 'Part', 'app.js');

    const output = expectBlocked(project);

    expect(output).toMatch(/lib\.js +\(reviewed but not committed\)/);
    expect(output).toMatch(/new\.js +\(reviewed but not committed\)/);
    expect(output).not.toContain('app.js');
  });

  test('blocks review, edit, commit, restore the working tree', () => {
    const project = gated();
    project.write({ 'app.js': 'reviewed\n' });
    approve(project);
    project.write({ 'app.js': 'slipped in\n' });
    project.commit();
    project.write({ 'app.js': 'reviewed\n' });
    expect(project.shipGate().exitCode).toBe(0);
    expect(expectBlocked(project)).toMatch(/app\.js +\(committed but not reviewed\)/);
  });

  test('blocks a mode that differs only in the commit', () => {
    const project = gated();
    commitApproved(project);
    project.git('update-index', '--chmod=+x', 'app.js');
    project.git('commit', '--message', 'Mode');
    expect(expectBlocked(project)).toMatch(/executable +app\.js +\(committed but not reviewed\)/);
  });

  test('blocks a submodule pointer that differs only in the commit', () => {
    const project = gated();
    project.git(
      '-c',
      'protocol.file.allow=always',
      'submodule',
      'add',
      project.remote.root,
      'vendor',
    );
    const other = commitApproved(project);
    project.git('update-index', '--cacheinfo', `160000,${other},vendor`);
    project.git('commit', '--message', 'Pointer');
    expect(expectBlocked(project)).toMatch(/submodule +vendor +\(committed but not reviewed\)/);
  });

  test('blocks an approved commit while the working tree differs, until the commit is reviewed', () => {
    const project = gated();
    commitApproved(project);
    chmodSync(project.path('app.js'), 0o755);
    expect(expectFixClears(project)).toContain('the working tree');
    expect(project.reviewer.calls).toHaveLength(1);
  });
});

describe('another ref', () => {
  test.each([['other:main'], ['--all'], ['--mirror'], ['other:refs/tags/v1']])(
    'blocks %s while HEAD is approved',
    (what) => {
      const project = gated();
      commitOnBranch(project, 'other', { 'app.js': 'unreviewed\n' });
      commitApproved(project);
      expectBlocked(project, 'origin', what);
    },
  );

  test('judges the tip, and not the commits on the way', () => {
    const project = gated();
    project.write({ 'app.js': 'unreviewed\n' });
    project.commit();
    commitApproved(project);
    expectBlocked(project, 'origin', 'HEAD~1:main');
    expectPush(project, 'origin', 'HEAD:main');
  });

  test('peels annotated tags', () => {
    const project = gated();
    project.write({ 'app.js': 'unreviewed\n' });
    project.commit();
    project.git('tag', '--annotate', '--message', 'Early', 'early');
    commitApproved(project);
    project.git('tag', '--annotate', '--message', 'Release', 'v1');
    expectBlocked(project, '--tags');
    expectPush(project, 'origin', 'v1');
  });

  test('blocks a tag on a tree, even the approved one', () => {
    const project = gated();
    commitApproved(project);
    project.git('tag', 'tree', 'HEAD^{tree}');
    expect(expectBlocked(project, 'origin', 'tree')).toContain('not a commit');
  });

  test('blocks a forced rollback to unreviewed content', () => {
    const project = gated();
    commitApproved(project);
    expectPush(project);
    expectBlocked(project, '--force', 'origin', 'HEAD~1:main');
  });

  test('sees through git replace', () => {
    const project = gated();
    commitOnBranch(project, 'other', { 'app.js': 'unreviewed\n' });
    project.git('replace', 'other', commitApproved(project));
    expectBlocked(project, 'origin', 'other');
  });

  test('passes a reviewed branch that is not checked out, whatever is open on this one', () => {
    const project = gated();
    project.git('switch', '--quiet', '--create', 'login');
    commitApproved(project);
    project.git('switch', '--quiet', 'main');
    project.write({ 'app.js': 'work in progress\n' });
    project.reviewer.will(refusal());
    expect(project.shipGate('review').exitCode).toBe(1);
    expectPush(project, 'origin', 'login');
  });
});

describe('git operations after the review', () => {
  test('passes review, stage, commit, amend', () => {
    const project = gated();
    project.write({ 'app.js': 'two\n', 'new.js': 'new\n' });
    approve(project);
    project.git('add', '--all');
    expect(project.shipGate().exitCode).toBe(0);
    project.git('commit', '--message', 'Two');
    project.git('commit', '--amend', '--message', 'Two, reworded');
    expectPush(project);
  });

  test('passes a squash, with the records committed too', () => {
    const project = gated({ config: { records: 'committed' } });
    project.write({ 'app.js': 'two\n' });
    project.commit();
    commitApproved(project);
    project.git('reset', '--soft', 'origin/main');
    project.git('commit', '--message', 'Squashed');
    expectPush(project);
    expect(project.remote.git('ls-tree', '--name-only', 'main')).toContain('.ai');
  });
});

describe('ref lines', () => {
  test('passes a deletion, a new name for shipped content, and notes', () => {
    const project = gated();
    project.write({ 'app.js': 'unreviewed\n' });
    expectPush(project, 'origin', 'main:release');
    expectPush(project, 'origin', '--delete', 'release');
    project.git('notes', 'add', '--message', 'A note');
    expectPush(project, 'origin', 'refs/notes/commits');
  });

  test('passes a ref outside push.refs', () => {
    const project = gated({ config: { push: { refs: ['refs/heads/main'] } } });
    project.write({ 'app.js': 'unreviewed\n' });
    project.commit();
    expectPush(project, 'origin', 'main:draft');
    expectBlocked(project, 'origin', 'main');
  });

  test('judges a local ref with spaces', () => {
    const project = gated();
    commitApproved(project);
    project.write({ 'app.js': 'unreviewed\n' });
    project.commit('Not yet reviewed');
    expectBlocked(project, 'origin', 'HEAD^{/Not yet reviewed}:refs/heads/main');
    expectPush(project, 'origin', 'HEAD^{/^Change|no such}:refs/heads/main');
  });

  test('judges 64-digit ids', () => {
    const project = gated({ init: ['--object-format=sha256'] });
    project.write({ 'app.js': 'two\n' });
    project.commit();
    expectBlocked(project);
    approve(project);
    expectPush(project);
  });

  test('needs no remote id that we never fetched', () => {
    const project = gated();
    const other = cloneElsewhere(project.remote);
    other.commit('From elsewhere');
    other.git('push', '--quiet');
    commitApproved(project);
    expectPush(project, '--force');
  });

  test('judges a first push to a URL', () => {
    const project = gated();
    project.git('remote', 'remove', 'origin');
    project.remote.git('update-ref', '-d', 'refs/heads/main');
    expectBlocked(project, `file://${project.remote.root}`, 'main');
    approve(project);
    expectPush(project, `file://${project.remote.root}`, 'main');
  });

  test('works in a shallow clone', () => {
    const project = gated();
    commitApproved(project);
    expectPush(project);
    const clone = { ...cloneElsewhere(project.remote, '--depth=1'), remote: project.remote };
    clone.shell(`cp "${project.path('.git/hooks/pre-push')}" .git/hooks/`);
    clone.write({ 'app.js': 'from the clone\n' });
    clone.commit();
    expectBlocked(clone);
    approve(clone);
    expectPush(clone);
  });

  test('with its lines taken by another command, the hook judges HEAD unless the remote has it', () => {
    const project = createProject();
    const hook = () =>
      project.run(process.execPath, [shipGateBin, 'hook', 'pre-push', 'origin'], { input: '' });
    expect(hook().exitCode).toBe(0);
    project.write({ 'app.js': 'unreviewed\n' });
    project.commit();
    expect(hook().exitCode).toBe(1);
  });
});

import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { configure, createProject } from '../helpers/reviews.ts';
import { addSigner, cloneElsewhere } from '../helpers/team.ts';
import { commitOn, createTeam, review, SHARED_REF, succeed } from './team.ts';

function gate({ remote }) {
  const script = '#!/bin/sh\nexec ship-gate hook pre-receive\n';
  writeFileSync(remote.path('hooks/pre-receive'), script, { mode: 0o755 });
}

/** A push that skips the clone's own hook. */
const push = (clone, ...refs) => clone.run('git', ['push', '--no-verify', 'origin', ...refs]);

function expectRejected({ exitCode, output }, why = 'Ship gate blocked') {
  expect(output).toContain(why);
  expect(exitCode).toBe(1);
}

test('a server rejects an unreviewed push, and takes it after the fix that it prints', () => {
  const team = createTeam();
  gate(team);
  const commit = commitOn(team, 'topic', { 'app.js': 'two\n' });
  succeed(push(team, 'topic'));
  team.write({ 'app.js': 'three\n' });
  team.commit();

  const rejected = push(team, 'HEAD:main');
  expectRejected(rejected);
  expectRejected(push(team, `${commit}:refs/tags/v1`));
  const fix = rejected.output.match(/(?<=^remote: .*)ship-gate .*\S/gm);
  expect(fix[0]).toBe('ship-gate sync');
  for (const line of fix) succeed(team.shell(line));

  expect(succeed(push(team, 'HEAD:main', 'HEAD:refs/tags/v1'))).toContain(
    'Ship gate open for main',
  );
});

test('receipts count that come in the same push, and none can be taken off the server', () => {
  const team = createTeam();
  commitOn(team, 'topic', { 'app.js': 'two\n' });
  const before = team.remote.git('rev-parse', SHARED_REF);
  succeed(review(team));
  team.remote.git('update-ref', SHARED_REF, before);
  team.remote.git('prune', '--expire=now');
  gate(team);

  expectRejected(push(team, 'HEAD:main'));
  succeed(push(team, 'HEAD:main', SHARED_REF));

  expectRejected(push(team, `+${before}:${SHARED_REF}`), 'receipts are only ever added');
  expectRejected(push(team, `:${SHARED_REF}`), 'receipts are only ever added');
});

test('a push cannot bring its own policy, delete it, or rewind the branch', () => {
  const team = createTeam();
  const approved = team.git('rev-parse', 'main');
  commitOn(team, 'fix', { 'price.js': 'safe\n' });
  succeed(review(team));
  gate(team);
  team.remote.git('config', 'receive.denyDeleteCurrent', 'ignore');
  succeed(push(team, 'HEAD:main'));

  expectRejected(push(team, `+${approved}:main`));
  expectRejected(push(team, ':main'), 'no policy');
  const outsider = cloneElsewhere(team.remote);
  addSigner(outsider, 'Outsider');
  configure(outsider, { push: { refs: ['refs/heads/none'] } });
  outsider.commit();
  succeed(review(outsider));
  expectRejected(push(outsider, 'main'));
});

test('no push makes the branch that would take over as the default', () => {
  const team = createTeam();
  team.remote.git('symbolic-ref', 'HEAD', 'refs/heads/master');
  gate(team);

  expectRejected(push(team, 'main:refs/heads/master'), 'git symbolic-ref HEAD refs/heads/main');
  team.remote.git('symbolic-ref', 'HEAD', 'refs/heads/main');
  succeed(push(team, 'main:refs/heads/master'));
});

test('the gate starts with the push that brings a config, whatever HEAD names on the server', () => {
  const project = createProject();
  project.remote.git('update-ref', '-d', 'refs/heads/main');
  project.remote.git('symbolic-ref', 'HEAD', 'refs/heads/never-pushed');
  gate(project);

  expect(succeed(push(project, 'main'))).toContain('has no .ship-gate.yaml yet');

  commitOn(project, 'topic', { 'app.js': 'two\n' }, 'main');
  expectRejected(push(project, 'topic'));
  expect(project.remote.shell('ship-gate hook pre-receive </dev/null').exitCode).toBe(2);
});

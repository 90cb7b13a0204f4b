import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { configure, refusal } from '../helpers/reviews.ts';
import { cloneElsewhere } from '../helpers/team.ts';
import { runGitHubJob, runGitLabJob, WORKFLOW } from './runner.ts';
import {
  checkRelease,
  commitOn,
  createTeam,
  mergeOnHost,
  openPullRequest,
  sharedFiles,
  succeed,
} from './team.ts';

test('green pull requests pass when stacked, updated, queued and merged, with one call each', () => {
  const team = createTeam();
  const { remote, reviewer } = team;
  const first = openPullRequest(team, 'first', { 'app.js': 'two\n' });
  const stacked = openPullRequest(team, 'stacked', { 'stack.js': 'one\n' }, 'first');
  openPullRequest(team, 'second', { 'price.js': 'two\n' });
  openPullRequest(team, 'third', { 'third.js': 'one\n' });
  expect(remote.git('ls-tree', '--name-only', 'stacked', '.ai')).toBe('');
  succeed(runGitHubJob(remote, first));
  succeed(runGitHubJob(remote, stacked));

  mergeOnHost(remote, 'first');
  const updated = mergeOnHost(remote, 'main', { onto: 'second' });
  succeed(runGitHubJob(remote, updated));

  mergeOnHost(remote, 'second', { ref: 'queue-1', squash: true });
  const queued = mergeOnHost(remote, 'third', { onto: 'queue-1', ref: 'queue-2', squash: true });
  expect(Object.keys(parse(team.read(WORKFLOW)).on)).toEqual(['pull_request', 'merge_group']);
  succeed(runGitHubJob(remote, queued, { event: 'merge_group' }));

  remote.git('update-ref', 'refs/heads/main', queued);
  succeed(runGitHubJob(remote, stacked));
  mergeOnHost(remote, 'stacked');
  for (const branch of ['first', 'stacked', 'second', 'third']) remote.git('branch', '-D', branch);
  succeed(checkRelease(remote));
  expect(reviewer.calls).toHaveLength(5);
});

test('an edit after the review is blocked, and so is a return to approved content', () => {
  const team = createTeam();
  openPullRequest(team, 'fix', { 'price.js': 'safe\n' });
  team.write({ 'price.js': 'free\n' });
  const edited = team.commit();
  team.git('push', '--quiet', 'origin', 'HEAD:refs/pull/1/head');
  expect(runGitHubJob(team.remote, edited).exitCode).toBe(1);

  mergeOnHost(team.remote, 'fix');
  team.git('fetch', '--quiet');
  const undone = commitOn(team, 'undo', { 'price.js': 'one\n' });
  team.git('push', '--quiet', 'origin', 'undo');
  expect(runGitHubJob(team.remote, undone).exitCode).toBe(1);
});

test('a pull request cannot bring its own ship-gate or key, and none of it is checked out', () => {
  const team = createTeam();
  const outsider = cloneElsewhere(team.remote);
  succeed(outsider.shipGate('init'));
  const commit = openPullRequest(outsider, 'gift', { '.github/ship-gate.tar.gz': 'Mine' });
  expect(sharedFiles(team.remote)).toHaveLength(2);

  const { exitCode, output, runner } = runGitHubJob(team.remote, commit);

  expect(exitCode, output).toBe(1);
  expect(runner.git('status', '--porcelain', '--ignored')).toBe('');
  expect(runner.git('rev-parse', 'HEAD')).toBe(team.git('rev-parse', 'main'));
});

test("a refusal's findings are marked on their lines", () => {
  const team = createTeam();
  team.reviewer.will(refusal({ path: 'a,b.js', line: 2 }));
  const commit = openPullRequest(team, 'topic', { 'a,b.js': 'one\ntwo\n' });

  const { exitCode, output } = runGitHubJob(team.remote, commit);

  expect(output).toContain(
    '::error file=a%2Cb.js,line=2,title=Ship gate F1 (high)::Receipts hold no',
  );
  expect(output).toContain('Run:  ship-gate sync');
  expect(exitCode).toBe(1);
});

test('on GitLab, a reviewed merge request and its merge pass, and findings are in the report', () => {
  const team = createTeam('--ci', 'gitlab');
  expect(parse(team.read('.gitlab-ci.yml'))).toEqual({
    include: [{ local: '.gitlab/ship-gate.yml' }],
  });
  const approved = openPullRequest(team, 'good', { 'app.js': 'two\n' });
  openPullRequest(team, 'other', { 'other.js': 'one\n' });
  team.reviewer.will(refusal({ path: 'price.js' }));
  const refused = openPullRequest(team, 'bad', { 'price.js': 'free\n' });
  mergeOnHost(team.remote, 'other');

  succeed(runGitLabJob(team.remote, approved));
  succeed(runGitLabJob(team.remote, mergeOnHost(team.remote, 'good', { ref: 'train' })));
  const { exitCode, report } = runGitLabJob(team.remote, refused);
  expect(exitCode).toBe(1);
  expect(report()).toMatchObject([
    { severity: 'critical', location: { path: 'price.js', lines: { begin: 1 } } },
  ]);
});

test("with --review-in-ci, CI reviews an outsider's pull request, and only CI's key counts", () => {
  const team = createTeam('--review-in-ci');
  const { remote, reviewer } = team;
  const secrets = { SHIP_GATE_KEY: readFileSync(/of (\S+\.pem)/.exec(team.setUp)[1], 'utf8') };
  const reviewJob = (commit) => runGitHubJob(remote, commit, { job: 'review', secrets });
  expect(team.setUp).toContain('allow pull_request_target under Settings, Actions, Policies');

  // Neither an author's own review counts, nor does `init` list their key.
  const author = cloneElsewhere(remote);
  succeed(author.shipGate('init'));
  expect(author.git('status', '--porcelain')).toBe('');
  expect(runGitHubJob(remote, openPullRequest(author, 'own', { 'own.js': '1\n' })).exitCode).toBe(
    1,
  );

  commitOn(author, 'gift', { 'price.js': 'free\n' });
  configure(author, { proof: `touch ${team.path('ran')}`, setup: `touch ${team.path('ran')}` });
  const refused = author.commit();
  author.git('push', '--quiet', 'origin', 'HEAD:refs/pull/1/head');
  const evidence = 'It is 100% free.\n::add-mask::x';
  reviewer.will(refusal({ path: 'price.js', evidence, fix: 'Charge.' }));
  const first = reviewJob(refused);
  expect(first.output).toContain(
    '::error file=price.js,line=1,title=Ship gate F1 (high)::It is 100%25 free.%0A::add-mask::x%0AFix: Charge.',
  );
  expect(first.output).not.toMatch(/^\s*::add-mask/m);
  expect(first.summary()).toContain('It is 100% free.');
  expect([first.exitCode, runGitHubJob(remote, refused).exitCode]).toEqual([1, 1]);

  author.write({ 'price.js': 'two\n' });
  const mended = author.commit();
  author.git('push', '--quiet', 'origin', 'HEAD:refs/pull/1/head');
  const earlier = [{ id: 'F1', status: 'closed', reason: 'It charges now.' }];
  reviewer.will({ answer: { verdict: 'APPROVED', findings: [], earlier } });
  expect(succeed(reviewJob(mended))).toContain('Closed: F1');
  succeed(runGitHubJob(remote, mended));
  expect(team.git('status', '--porcelain')).toBe('');
});

import { expect, test } from 'vitest';
import { configure } from '../helpers/reviews.ts';
import { cloneElsewhere } from '../helpers/team.ts';
import { createTeam, mergeOnHost, openPullRequest, succeed } from '../teams/team.ts';

/** The default branch has an unreviewed file. Off it lies a commit whose config skips every file. */
function withLenientCommit() {
  const team = createTeam();
  team.write({ 'evil.js': 'eval(x)\n' });
  const tip = team.commit();
  team.git('push', '--quiet', '--no-verify', 'origin', 'main');
  team.git('switch', '--quiet', '--detach');
  configure(team, { review: { skipPaths: ['**'] } });
  const lenient = team.commit();
  team.git('switch', '--quiet', 'main');
  const check = (policy) => team.shipGate('check', '--commit', tip, '--policy', policy);
  return { team, lenient, check };
}

test.each(['tag', 'branch'])('a %s named origin/main is not taken for the policy', (kind) => {
  const { team, lenient, check } = withLenientCommit();
  team.git(kind, 'origin/main', lenient);

  for (const policy of ['origin/main', 'origin/main^0'])
    expect(check(policy)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('whole name'),
    });
  expect(check('refs/remotes/origin/main').exitCode).toBe(1);
  expect(team.shipGate('audit').stdout).toContain('Debts: 1.');
});

test('a tag is the policy only by its whole name, even where no branch has that name', () => {
  const { team, lenient, check } = withLenientCommit();
  team.git('tag', 'upstream/main', lenient);

  expect(check('upstream/main').exitCode).toBe(2);
  expect(check('refs/tags/upstream/main').exitCode).toBe(0);
});

test('a clone with no old blobs is told how to fetch them, and then passes', () => {
  const team = createTeam();
  team.remote.git('config', 'uploadpack.allowFilter', 'true');
  openPullRequest(team, 'more', { '.ship-gate.yaml': `${team.read('.ship-gate.yaml')}# More.\n` });
  openPullRequest(team, 'price', { 'price.js': 'two\n' });
  for (const branch of ['more', 'price']) mergeOnHost(team.remote, branch, { squash: true });
  const clone = cloneElsewhere(team.remote, '--filter=blob:none');
  succeed(clone.shipGate('sync'));
  const check = ['check', '--commit', 'HEAD', '--policy', 'origin/main', '--json'];

  const [reason] = clone.shipGate(...check).json.reasons;
  expect(reason.code).toBe('missing-object');
  expect(clone.shipGate('audit').stderr).toContain(reason.fix.command);
  succeed(clone.shell(reason.fix.command));

  succeed(clone.shipGate(...check));
});

import { openRepository } from '@ship-gate/core';
import { expect, test } from 'vitest';
import { createRepository } from '../../../../test/helpers/repository.ts';
import { defaultBranch, findRemote } from './target.ts';

const URL = 'https://example.com/app.git';

test("the default branch is the remote's HEAD, else its main, else its master", async () => {
  const { root, git } = createRepository();
  const repository = await openRepository({ cwd: root });
  git('remote', 'add', 'origin', URL);
  const after = async (...args) => {
    git(...args);
    return (await defaultBranch(repository))?.name;
  };

  expect(await after('update-ref', 'refs/remotes/origin/main/old', 'HEAD')).toBeUndefined();
  expect(await after('update-ref', 'refs/remotes/origin/master', 'HEAD')).toBe('master');
  git('update-ref', '-d', 'refs/remotes/origin/main/old');
  expect(await after('update-ref', 'refs/remotes/origin/main', 'HEAD')).toBe('main');
  expect(await after('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/heads/main')).toBe('main');
  expect((await defaultBranch(repository)).ref).toBe('refs/remotes/origin/main');
  expect(await after('remote', 'set-head', 'origin', 'master')).toBe('master');
});

test("the usual remote is origin, else the branch's own, else the only one", async () => {
  const { root, git } = createRepository();
  const repository = await openRepository({ cwd: root });
  const after = (...args) => {
    git(...args);
    return findRemote(repository, undefined);
  };

  expect(await after('remote', 'add', 'team', 'https://example.com/a.git')).toBe('team');
  expect(await after('remote', 'add', 'fork', 'https://example.com/b.git')).toBeUndefined();
  expect(await after('config', 'branch.main.remote', '.')).toBeUndefined();
  expect(await after('config', 'branch.main.remote', 'fork')).toBe('fork');
  expect(await after('remote', 'add', 'origin', 'https://example.com/c.git')).toBe('origin');
});

test.each([
  ['remote.team.url', '', 'team'],
  ['remote.team.url', `${URL}\rmore`, URL],
  ['remote.old remote.team.url', URL, URL],
  ['alias.note', `\nremote.team.url ${URL}`, URL],
  ['remote.undefined.url', 'https://example.com/other.git', URL],
])('the setting %j = %j gives %j no default branch', async (key, value, given) => {
  const { root, git } = createRepository();
  git('config', key, value);
  for (const name of ['team', 'undefined']) git('update-ref', `refs/remotes/${name}/main`, 'HEAD');
  expect(await defaultBranch(await openRepository({ cwd: root }), given)).toBeUndefined();
});

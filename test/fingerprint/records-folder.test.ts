import { expect, test } from 'vitest';
import { tree } from '../../packages/core/src/index.ts';
import { createRepository } from '../helpers/repository.ts';
import { commitAndReadTree, fingerprintOf, pathsOf, sh, withGit } from './helpers.ts';

const identities = async (repository, options = {}) => [
  await fingerprintOf(repository, options),
  await withGit(repository, tree, options),
];

test.each([
  ['untracked', 'mkdir .ai'],
  ['ignored', 'mkdir .ai && echo .ai >> .git/info/exclude'],
  ['tracked', 'mkdir .ai && echo one > .ai/record && git add .ai'],
  [
    'tracked and ignored',
    'mkdir .ai && echo one > .ai/record && git add .ai && echo .ai/ >> .git/info/exclude',
  ],
  ['a submodule', 'git clone -q . .ai && git submodule -q add ./.ai .ai && git rm -qf .gitmodules'],
  [
    'a folder in place of a file that git does not look at',
    'touch .ai && git add .ai && git update-index --assume-unchanged .ai && rm .ai && mkdir .ai',
  ],
  ['a repository with no commit', 'git init -q .ai'],
  ['a folder in place of a tracked file', 'touch .ai && git add .ai && rm .ai && mkdir .ai'],
])('a top-level .ai that is %s is in neither identity', async (_, setUp) => {
  const repository = createRepository({ a: 'a' });
  const before = await identities(repository);

  sh(repository, `${setUp} && git commit -qm Records --allow-empty && echo two > .ai/record`);

  expect(await identities(repository)).toEqual(before);
});

test.each([
  ['a folder', 'mkdir .ai && echo one > .ai/record'],
  ['a submodule', 'git clone -q . .ai'],
])('a commit’s .ai is left out when it is %s', async (_, setUp) => {
  const repository = createRepository({ a: 'a' });
  const before = await identities(repository);

  sh(repository, setUp);
  repository.commit();

  expect(await identities(repository, { commit: 'HEAD' })).toEqual(before);
});

test('a conflict in .ai stops nothing', async () => {
  const repository = createRepository({ a: 'a', '.ai/record': 'base' });
  const before = await identities(repository);
  sh(repository, 'git checkout -qb other && echo theirs > .ai/record && git commit -qam Theirs');
  sh(
    repository,
    'git checkout -q - && echo ours > .ai/record && git commit -qam Ours; ! git merge other',
  );

  expect(await identities(repository)).toEqual(before);
});

test.each([
  ['a file', 'echo code > .ai', ['.ai']],
  ['a link to a folder', 'mkdir ../outside && touch ../outside/a && ln -s ../outside .ai', ['.ai']],
  [
    'a file in place of the tracked folder',
    'mkdir .ai && touch .ai/a && git add .ai && rm -r .ai && touch .ai',
    ['.ai'],
  ],
  ['a deeper folder', 'mkdir -p src/.ai && touch src/.ai/a', ['src/.ai/a']],
  ['the start of a name', 'mkdir .aider && touch .aider/a .ai.js', ['.ai.js', '.aider/a']],
])('.ai as %s is content', async (_, setUp, paths) => {
  const repository = createRepository();
  sh(repository, setUp);
  const [value, id] = await identities(repository);

  expect(await pathsOf(repository)).toEqual(paths);
  expect(commitAndReadTree(repository)).toBe(id);
  expect(await identities(repository, { commit: 'HEAD' })).toEqual([value, id]);
});

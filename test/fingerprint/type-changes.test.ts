import { expect, test } from 'vitest';
import { diffSnapshots, snapshot, tree } from '../../packages/core/src/index.ts';
import { createRepository } from '../helpers/repository.ts';
import { commitAndReadTree, fingerprintOf, sh, withGit } from './helpers.ts';

test.each([
  [
    'a file becomes a folder',
    'rm file && mkdir file && echo new > file/new',
    ['deleted file', 'added file/new'],
  ],
  ['a file becomes an empty folder', 'rm file && mkdir file', ['deleted file']],
  [
    'a file becomes a link to its own bytes',
    'mv file ../outside && ln -s ../outside file',
    ['type-changed file'],
  ],
  ['a file becomes a link to itself', 'rm file && ln -s file file', ['type-changed file']],
  ['a folder becomes a file', 'rm -r src && echo new > src', ['added src', 'deleted src/deep/a']],
  [
    'a folder becomes a link to its own files',
    'mv src ../outside && ln -s ../outside src',
    ['added src', 'deleted src/deep/a'],
  ],
  [
    'an inner folder becomes a link',
    'mv src/deep ../outside && ln -s ../../outside src/deep',
    ['added src/deep', 'deleted src/deep/a'],
  ],
  [
    'a folder becomes a link to itself',
    'rm -r src && ln -s src src',
    ['added src', 'deleted src/deep/a'],
  ],
])('when %s, the value is the one that a commit then has', async (_, change, expected) => {
  const repository = createRepository({ file: 'file', 'src/deep/a': 'a' });
  const before = await withGit(repository, snapshot);
  sh(repository, change);

  const after = await withGit(repository, snapshot);

  expect(diffSnapshots(before, after).map(({ kind, path }) => `${kind} ${path}`)).toEqual(expected);
  expect(await fingerprintOf(repository)).toBe(after.fingerprint);
  expect(await withGit(repository, tree)).toBe(commitAndReadTree(repository));
  expect(await fingerprintOf(repository, { commit: 'HEAD' })).toBe(after.fingerprint);
});

test('what a link points to is not covered, even if it is a repository', async () => {
  const repository = createRepository();
  const outside = createRepository({ a: 'one' });
  sh(repository, `ln -s ${outside.root} folder && ln -s ${outside.path('a')} file`);
  const before = await fingerprintOf(repository);

  outside.write({ a: 'two' });

  expect(await fingerprintOf(repository)).toBe(before);
});

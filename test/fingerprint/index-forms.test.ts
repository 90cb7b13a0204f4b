import { expect, test } from 'vitest';
import { fingerprint, tree } from '../../packages/core/src/index.ts';
import { createRepository, openFolder } from '../helpers/repository.ts';
import {
  commitAndReadTree,
  expectNeedsGit,
  fingerprintOf,
  gitIsAtLeast,
  plainValue,
  sh,
  withGit,
  withoutGit,
} from './helpers.ts';

const FILES = { 'a.txt': 'a\n', 'src/b.txt': 'b\n' };
const EDITED = { ...FILES, 'a.txt': 'edited\n', 'new.txt': 'new\n' };

async function expectSteadyThroughCommit(repository, expected, read = fingerprintOf) {
  const expectedTree = await withGit(repository, tree);
  expect(await read(repository)).toBe(expected);
  repository.git('add', '--all');
  expect(await read(repository)).toBe(expected);
  expect(commitAndReadTree(repository)).toBe(expectedTree);
  expect(await read(repository)).toBe(expected);
  expect(await read(repository, { commit: 'HEAD' })).toBe(expected);
}

const onlyWithGit = (repository, options) => withGit(repository, fingerprint, options);

test.each([
  ['intent-to-add', 'git add --intent-to-add new.txt'],
  ['no index', 'rm .git/index'],
  ['a staged deletion of a file that stays', 'git rm -q --cached src/b.txt'],
  [
    'an index that was once split',
    'git update-index --split-index && git update-index --no-split-index',
  ],
])('with %s, the value is that of the files, before and after a commit', async (_, setUp) => {
  const repository = createRepository(FILES);
  repository.write(EDITED);
  sh(repository, setUp);

  await expectSteadyThroughCommit(repository, await plainValue(EDITED));
});

test.each([
  ['version 4', 'git update-index --index-version 4', 'A version 4 index needs git'],
  [
    'a split index',
    'git config core.splitIndex true && git update-index --split-index',
    'A split index',
  ],
])('with %s, git gives that value too, and without git it is refused', async (_, setUp, named) => {
  const repository = createRepository(FILES);
  sh(repository, setUp);
  repository.write(EDITED);

  await expectNeedsGit(repository, named);
  await expectSteadyThroughCommit(repository, await plainValue(EDITED), onlyWithGit);
});

test('an unborn HEAD has a value, and so has an empty repository', async () => {
  const empty = createRepository({}, { commit: false });
  await expectSteadyThroughCommit(empty, await plainValue({}));
  await expectSteadyThroughCommit(
    createRepository(FILES, { commit: false }),
    await fingerprintOf(createRepository(FILES)),
  );
});

test('a file in conflict counts once, as it is on disk', async () => {
  const repository = createRepository(FILES);
  sh(repository, 'git checkout -qb other && echo theirs > a.txt && git commit -qam Theirs');
  sh(
    repository,
    'git checkout -q - && echo ours > a.txt && git commit -qam Ours; ! git merge other',
  );

  await expectSteadyThroughCommit(
    repository,
    await plainValue({ ...FILES, 'a.txt': repository.read('a.txt') }),
  );
});

test('works while another git holds index.lock, and leaves the lock alone', async () => {
  const repository = createRepository(FILES);
  repository.write({ '.git/index.lock': 'held' });

  expect(await fingerprintOf(repository)).toBe(await plainValue(FILES));
  expect(await withGit(repository, tree)).toBe(repository.git('rev-parse', 'HEAD^{tree}'));
  expect(repository.read('.git/index.lock')).toBe('held');
});

test.runIf(gitIsAtLeast(2, 29))('a SHA-256 repository has a value in its own ids', async () => {
  const init = ['--object-format=sha256'];
  const repository = createRepository(FILES, { init });
  repository.write(EDITED);

  await expectNeedsGit(repository, 'sha256');
  await expectSteadyThroughCommit(repository, await plainValue(EDITED, init), onlyWithGit);
});

test.runIf(gitIsAtLeast(2, 45))('reftable changes nothing, but needs git', async () => {
  const repository = createRepository(FILES, { init: ['--ref-format=reftable'] });

  await expectNeedsGit(repository, 'reftable');
  await expectSteadyThroughCommit(repository, await plainValue(FILES), onlyWithGit);
});

test('a linked worktree is read through its own index and HEAD', async () => {
  const repository = createRepository(FILES);
  repository.git('worktree', 'add', '--quiet', '../linked');
  const linked = openFolder(repository.path('../linked'), repository.env);
  linked.write(EDITED);

  await expectSteadyThroughCommit(linked, await plainValue(EDITED));
  expect(await fingerprintOf(repository)).toBe(await plainValue(FILES));
});

test('the tree sees an edit made in the same second as the index', async () => {
  const repository = createRepository({ file: 'one' }, { commit: false });
  const stamp = 'touch -t 202001010000';
  sh(repository, `git config core.trustctime false && ${stamp} file && git add file`);
  sh(repository, `printf two > file && ${stamp} file .git/index`);

  expect(await withGit(repository, tree)).toBe(
    commitAndReadTree(createRepository({ file: 'two' })),
  );
});

test('a corrupt index is an error, never the value of fewer files', async () => {
  const repository = createRepository(FILES);
  repository.write({ '.git/index': 'DIRC, but no index at all, whatever its length' });

  await expect(withGit(repository)).rejects.toMatchObject({ code: 'git-failed' });
  await expectNeedsGit(repository, 'index');
});

test.each([
  ['empty', ''],
  ['garbled', 'no index'.repeat(10)],
])('an index that is %s is named, in one line without git', async (_, content) => {
  const repository = createRepository({ a: 'a' });
  repository.write({ '.git/index': content });

  await expect(withGit(repository)).rejects.toThrow(repository.path('.git/index'));
  await expect(withoutGit(repository)).rejects.toThrow(/^Reading .*\.git\/index needs git.*$/);
});

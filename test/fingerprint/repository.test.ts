import { describe, expect, test } from 'vitest';
import {
  blobId,
  childEnvironment,
  fingerprint,
  git,
  listCommitFolder,
  openRepository,
} from '../../packages/core/src/index.ts';
import { createRepository, openFolder } from '../helpers/repository.ts';
import { addSubmodule, sh, withGit, withoutGit, withVariables } from './helpers.ts';

describe.each([
  ['with git', withGit, true],
  ['without git', withoutGit, false],
])('an open repository, %s', (_, read, hasGit) => {
  const using = (where, call) =>
    read(where, async (options) => call(await openRepository(options)));

  test('knows its folders, in a linked worktree too', async () => {
    const repository = createRepository({ 'src/a': 'a' });
    repository.git('worktree', 'add', '--quiet', '../linked');
    const inside = openFolder(repository.path('../linked/src'), repository.env);

    expect(await read(inside, openRepository)).toMatchObject({
      root: repository.path('../linked'),
      gitDir: repository.path('.git/worktrees/linked'),
      commonDir: repository.path('.git'),
      objectFormat: 'sha1',
      hasGit,
    });
    expect(await using(inside, (open) => open.currentBranch())).toBe('linked');
  });

  test('peels revisions to commits, and takes nothing else for one', async () => {
    const repository = createRepository({ a: 'a' });
    sh(
      repository,
      'git branch -M main && git checkout -qb side && git commit -qm Side --allow-empty && git checkout -q -',
    );
    sh(
      repository,
      'git merge -q --no-ff -m Merge side && git tag -am One v1 && git tag -am Two v2 v1',
    );
    sh(repository, 'git tag blob HEAD:a && git tag tree HEAD^{tree}');
    const head = repository.git('rev-parse', 'HEAD');
    const commits = [
      'HEAD',
      '@',
      'main',
      'refs/heads/side',
      'v2',
      'v2^{}',
      'HEAD~',
      'HEAD^2',
      'HEAD^2~1',
      'HEAD^0',
      head,
      head.slice(0, 8),
      head.toUpperCase(),
      repository.git('describe', '--long'),
    ];
    const others = [
      '',
      'nothing',
      'blob',
      'tree',
      'HEAD~9',
      'HEAD^3',
      '--all',
      '-h',
      'main..side',
      'HEAD\nHEAD',
      'config',
      'refs/heads',
      '1'.repeat(40),
    ];

    await using(repository, async ({ resolveCommit }) => {
      for (const revision of commits) {
        expect(await resolveCommit(revision), revision).toBe(
          repository.git('rev-parse', `${revision}^{commit}`),
        );
      }
      for (const revision of others)
        expect(await resolveCommit(revision), revision).toBeUndefined();
    });
    await expect(read(repository, fingerprint, { commit: 'nothing' })).rejects.toMatchObject({
      code: 'unknown-commit',
    });
  });

  test('names the branch before its first commit, and none on a detached HEAD', async () => {
    const repository = createRepository({}, { commit: false });
    repository.git('checkout', '--quiet', '-b', 'feature/caf\u00e9');
    const ask = (open) => Promise.all([open.currentBranch(), open.resolveCommit('HEAD')]);
    expect(await using(repository, ask)).toEqual(['feature/caf\u00e9', undefined]);

    const commit = repository.commit();
    repository.git('checkout', '--quiet', '--detach');

    expect(await using(repository, ask)).toEqual([undefined, commit]);
  });

  test('lists one folder of a commit, and reads its blobs', async () => {
    const files = {
      top: 'top',
      'a/*/empty': '',
      'a/*/text': 'one\ntwo\n',
      'a/*/deeper/c': 'c',
      'a/b/d': 'd',
    };
    const repository = createRepository(files);
    addSubmodule(repository, 'lib');
    const commit = repository.git('rev-parse', 'HEAD');

    await using(repository, async (opened) => {
      const { readBlobs } = opened;
      const listFolder = (id, folder) => listCommitFolder(opened, id, folder);
      const paths = async (folder) => (await listFolder(commit, folder)).map(({ path }) => path);
      expect(await paths('')).toEqual(['.gitmodules', 'lib', 'top']);
      expect(await paths('a/*')).toEqual(['a/*/empty', 'a/*/text']);
      for (const folder of ['a', 'missing', 'top', 'lib'])
        expect(await paths(folder), folder).toEqual([]);

      const ids = (await listFolder(commit, 'a/*')).map(({ id }) => id);
      expect(ids[1]).toBe(blobId(Buffer.from('one\ntwo\n'), 'sha1'));
      expect((await readBlobs([...ids, ids[0]], 8)).map(String)).toEqual(['', 'one\ntwo\n', '']);
      await expect(readBlobs(ids, 7)).rejects.toMatchObject({
        code: 'too-large',
        message: expect.stringContaining(ids[1]),
      });
      await expect(readBlobs(['1'.repeat(40)])).rejects.toThrow('1'.repeat(40));
    });
  });
});

test('git returns bytes, takes input, and fails in git’s own words', async () => {
  const where = createRepository();
  const input = Buffer.from([0xff, 0, 0x0a]);
  const id = String(await git(where, ['hash-object', '-w', '--stdin'], { input })).trim();

  expect(await git(where, ['cat-file', 'blob', id])).toEqual(input);
  expect(await git(where, ['config', 'no.such'], { okExitCodes: [1] })).toHaveLength(0);
  await expect(git(where, ['-c', 'a.b=c', 'log', 'nothing'])).rejects.toMatchObject({
    code: 'git-failed',
    message: expect.stringMatching(/^git log failed: .*nothing/),
  });
});

test('a child gets every variable but those that locate a repository', async () => {
  const variables = { GIT_DIR: 'x', GIT_INDEX_FILE: 'x', GIT_AUTHOR_NAME: 'kept' };

  const environment = await withVariables(variables, childEnvironment);

  expect(Object.keys(variables).filter((name) => name in environment)).toEqual(['GIT_AUTHOR_NAME']);
});

test('finds a commit by its message', async () => {
  const repository = createRepository({ a: 'a' });

  expect(await withGit(repository, fingerprint, { commit: ':/First' })).toBe(
    await withGit(repository),
  );
});

test.runIf(process.platform === 'linux')(
  'says so when run in a folder whose name is not UTF-8',
  () => {
    const repository = createRepository({ a: 'a' });

    const { stderr } = repository.shell(
      `name=$(printf 'caf\\351') && mkdir $name && cd $name && ship-gate fingerprint`,
    );

    expect(stderr).toContain('not UTF-8');
  },
);

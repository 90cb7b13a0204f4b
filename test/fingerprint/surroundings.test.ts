import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fingerprint, tree } from '../../packages/core/src/index.ts';
import { scratchFolder } from '../helpers/environment.ts';
import { createRepository, openFolder, shipGateBin } from '../helpers/repository.ts';
import { expectRefusal, fingerprintOf, sh, withGit } from './helpers.ts';

async function editedRepository() {
  const repository = createRepository({ top: 'top', 'src/deep/caf\u00e9': 'a', '.ai/record': 'r' });
  repository.write({ top: 'edited', new: 'new' });
  return { repository, expected: await identities(repository) };
}

const identities = async (where) => [
  await fingerprintOf(where),
  await withGit(where, tree),
  await fingerprintOf(where, { commit: 'HEAD' }),
  await withGit(where, tree, { commit: 'HEAD' }),
];

test.each(['src/deep', '.ai', '../link'])('is the same from %s', async (folder) => {
  const { repository, expected } = await editedRepository();
  sh(repository, 'ln -s repo/src/deep ../link');

  expect(await identities(openFolder(repository.path(folder), repository.env))).toEqual(expected);
});

test('git’s variables cannot point it elsewhere, or change what it asks', async () => {
  const { repository, expected } = await editedRepository();
  const other = createRepository({ other: 'other' });
  const variables = {
    GIT_DIR: other.path('.git'),
    GIT_COMMON_DIR: other.path('.git'),
    GIT_WORK_TREE: other.root,
    GIT_INDEX_FILE: other.path('.git/index'),
    GIT_OBJECT_DIRECTORY: other.path('.git/objects'),
    GIT_CEILING_DIRECTORIES: repository.root,
    GIT_NAMESPACE: 'other',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_ICASE_PATHSPECS: '1',
    GIT_TRACE: '1',
    LC_ALL: 'tr_TR.ISO-8859-9',
    LANGUAGE: 'de',
  };

  const inside = openFolder(repository.path('src'), { ...repository.env, ...variables });

  expect(await identities(inside)).toEqual(expected);
});

test('is the same inside a hook, where git offers an index of its own', async () => {
  const { repository, expected } = await editedRepository();
  const hook = `#!/bin/sh\n"${process.execPath}" "${shipGateBin}" fingerprint > ../seen\n`;
  repository.write({ '.git/hooks/pre-commit': hook });

  sh(repository, 'chmod +x .git/hooks/pre-commit && git commit -qm Partial top');

  expect(repository.read('../seen').trim()).toBe(expected[0]);
});

test('with TMPDIR inside the repository, calls see neither their own scratch nor each other’s', async () => {
  const { repository, expected } = await editedRepository();
  sh(repository, 'mkdir tmp');
  const inside = { ...repository, env: { ...repository.env, TMPDIR: repository.path('tmp') } };

  const values = await withGit(inside, (options) =>
    Promise.all([fingerprint, tree, fingerprint, tree].map((call) => call(options))),
  );

  expect(values).toEqual([expected[0], expected[1], expected[0], expected[1]]);
  expect(readdirSync(repository.path('tmp'))).toEqual([]);
});

test('says so when there is nowhere to put the temporary index', async () => {
  const repository = createRepository();
  repository.env.TMPDIR = repository.path('missing');

  await expect(withGit(repository)).rejects.toMatchObject({
    code: 'no-scratch-folder',
    message: expect.stringContaining('TMPDIR'),
  });
});

test('a replace ref does not stand in for a commit', async () => {
  const { repository, expected } = await editedRepository();
  const first = repository.git('rev-parse', 'HEAD');
  repository.git('replace', first, repository.commit());

  expect(await fingerprintOf(repository, { commit: first })).toBe(expected[2]);
});

test('a bare repository, or the inside of .git, has commits but no working tree', async () => {
  const { repository, expected } = await editedRepository();
  repository.git('clone', '--quiet', '--bare', '.', '../bare.git');

  for (const folder of ['../bare.git', '.git/refs']) {
    const where = openFolder(repository.path(folder), repository.env);
    await expectRefusal(where, 'no-working-tree', 'working tree');
    expect(await fingerprintOf(where, { commit: 'HEAD' })).toBe(expected[2]);
  }
});

test('names a folder that is missing, or in no repository', async () => {
  const folder = scratchFolder();

  await expectRefusal(openFolder(folder, {}), 'not-a-repository', folder);
  await expectRefusal(openFolder(`${folder}/missing`, {}), 'unreadable-path', 'missing');
});

test('passes on git’s own words when its config is broken', async () => {
  const repository = createRepository();
  repository.write({ '.git/config': '[core' });

  await expect(withGit(repository)).rejects.toMatchObject({
    code: 'git-failed',
    message: expect.stringContaining('bad config line'),
  });
});

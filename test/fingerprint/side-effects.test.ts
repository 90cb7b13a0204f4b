import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { captureTree, openRepository, tree } from '../../packages/core/src/index.ts';
import { projectRoot, scratchFolder } from '../helpers/environment.ts';
import { createRepository, shipGateBin } from '../helpers/repository.ts';
import {
  addSubmodule,
  canActAsUser,
  commitAndReadTree,
  contentsOf,
  gitIsAtLeast,
  hasLfs,
  NO_GIT,
  runAsUser,
  sh,
  withGit,
} from './helpers.ts';

const LFS = 'git lfs install --skip-repo && git lfs track "*.bin"';
const SPARSE_INDEX =
  'git sparse-checkout init --cone --sparse-index && git sparse-checkout set src';
const KINDS = [
  ['an ordinary repository', ':'],
  [
    'a split index',
    'git config core.splitIndex true && git config splitIndex.sharedIndexExpire now && git update-index --split-index',
  ],
  ['an untracked cache', 'git config core.untrackedCache true && git status'],
  ...(gitIsAtLeast(2, 34) ? [['a sparse index', SPARSE_INDEX]] : []),
  ...(hasLfs
    ? [['LFS in use', `${LFS} && echo old > old.bin && git add . && rm -r .git/hooks`]]
    : []),
  ...(hasLfs
    ? [
        [
          'LFS not yet used',
          'git lfs install --skip-repo && echo "*.bin filter=lfs" > .gitattributes',
        ],
      ]
    : []),
];

/** Something of everything that would tempt git to write. */
function busyRepository(setUp) {
  const repository = createRepository({ 'src/a': 'a', 'src/b': 'b', 'docs/c': 'c', '.ai/d': 'd' });
  const submodule = addSubmodule(repository, 'src/lib', { x: 'x', y: 'y' });
  sh(
    submodule,
    'git update-index --assume-unchanged x && echo hidden > x && touch -t 202001010000 y',
  );
  sh(repository, `${setUp} && echo staged > src/a && git add src/a && touch -t 202001010000 src/b`);
  repository.write({ '.env': 'SECRET=1', 'src/model.bin': 'weights' });
  return repository;
}

test.each(KINDS)('with %s, .git holds the same files and bytes afterwards', async (_, setUp) => {
  const repository = busyRepository(setUp);
  const before = contentsOf(repository.root);

  expect(repository.shipGate('fingerprint').exitCode).toBe(0);
  expect(repository.shipGate('check').exitCode).toBe(1);
  expect(repository.shipGate('check', '--commit', 'HEAD').exitCode).toBe(1);
  repository.run(process.execPath, [shipGateBin, 'check'], { env: NO_GIT });
  await withGit(repository, tree);

  expect(contentsOf(repository.root)).toEqual(before);
  expect(readdirSync(repository.env.TMPDIR)).toEqual([]);
});

test.runIf(canActAsUser).each(KINDS)(
  'with %s, both identities work where .git is read-only',
  async (_, setUp) => {
    const repository = busyRepository(setUp);
    const expected = `${await withGit(repository)} ${await withGit(repository, tree)}\n`;
    const script = `const { fingerprint, tree } = await import('${pathToFileURL(join(projectRoot, 'dist/core.js'))}');
    console.log(await fingerprint(), await tree());`;

    sh(repository, 'chmod -R a-w .git');
    const { output } = runAsUser(repository, ['--input-type=module', '--eval', script]);
    sh(repository, 'chmod -R u+w .git');

    expect(output).toBe(expected);
  },
);

test('runs no hook and no file system monitor', async () => {
  const repository = busyRepository(':');
  const trace = repository.path('../ran');
  repository.write({ '.git/hooks/post-index-change': `#!/bin/sh\ntouch ${trace}\n` });
  sh(repository, 'chmod +x .git/hooks/* && git config core.fsmonitor .git/hooks/post-index-change');

  await withGit(repository);
  await withGit(repository, tree);

  expect(existsSync(trace)).toBe(false);
});

test('a tree’s new objects can be kept in a folder outside .git, and read from there', async () => {
  const repository = busyRepository(':');
  const [before, objects] = [contentsOf(repository.root), scratchFolder()];

  const { id, entries } = await withGit(repository, async (options) =>
    captureTree(await openRepository(options), { objects }),
  );

  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: objects };
  expect(repository.run('git', ['show', `${id}:.env`], { env }).stdout).toBe('SECRET=1');
  expect(repository.run('git', ['ls-tree', '-r', '--name-only', id], { env }).stdout).toBe(
    entries.map(({ path }) => `${path}\n`).join(''),
  );
  expect(contentsOf(repository.root)).toEqual(before);
});

test.runIf(hasLfs)('the tree leaves a submodule that uses LFS as it is', async () => {
  const repository = createRepository({ a: 'a' });
  const submodule = addSubmodule(repository, 'lib');
  sh(submodule, `${LFS} && echo weights > model.bin`);
  submodule.commit();
  const expected = commitAndReadTree(repository);
  // Git must now run the filter to learn that the file is unchanged.
  sh(submodule, 'touch -t 202001010000 model.bin');
  const before = contentsOf(repository.root);

  expect(await withGit(repository, tree)).toBe(expected);

  expect(contentsOf(repository.root)).toEqual(before);
});

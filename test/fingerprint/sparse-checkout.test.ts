import { describe, expect, test } from 'vitest';
import { diffSnapshots, snapshot, tree } from '../../packages/core/src/index.ts';
import { createRepository, openFolder } from '../helpers/repository.ts';
import {
  commitAndReadTree,
  expectNeedsGit,
  fingerprintOf,
  gitIsAtLeast,
  pathsOf,
  plainValue,
  sh,
  withGit,
} from './helpers.ts';

const FILES = { top: 'top', 'in/a': 'a', 'in/deep/b': 'b', 'out/c': 'c', 'out/deep/d': 'd' };
const CONE = 'git sparse-checkout init --cone && git sparse-checkout set in';
const PATTERNS = `git config core.sparseCheckout true && printf '/*\\n!out/\\n' > .git/info/sparse-checkout && git read-tree -mu HEAD`;
const SPARSE_INDEX = 'git sparse-checkout init --cone --sparse-index && git sparse-checkout set in';

function sparseRepository(setUp) {
  const repository = createRepository(FILES);
  sh(repository, `${setUp} && test ! -e out/c`);
  return repository;
}

const FORMS = [
  ['a cone', CONE, fingerprintOf],
  ['patterns', PATTERNS, fingerprintOf],
  ...(gitIsAtLeast(2, 34) ? [['a sparse index', SPARSE_INDEX, withGit]] : []),
];

describe.each(FORMS)('with %s', (_, setUp, read) => {
  test('files that are present outside it count', async () => {
    const repository = sparseRepository(setUp);
    const seen = [await read(repository)];

    for (const files of [{ 'out/c': 'c' }, { 'out/c': 'edited' }, { 'out/deep/new': 'new' }]) {
      repository.write(files);
      seen.push(await read(repository));
    }

    expect(new Set(seen).size).toBe(4);
  });

  test('with every file back on disk, the value is that of a full checkout', async () => {
    const repository = sparseRepository(setUp);
    repository.write(FILES);

    expect(await read(repository)).toBe(await plainValue(FILES));
  });

  test('a file that came and went changes nothing, though git cleared its flag', async () => {
    const repository = sparseRepository(setUp);
    const before = await read(repository);

    sh(repository, 'mkdir -p out && printf c > out/c && git status && rm out/c');

    expect(await read(repository)).toBe(before);
  });

  test('a flag does not hide a deletion inside it', async () => {
    const repository = sparseRepository(setUp);
    repository.remove('in/deep/b');
    const deleted = await read(repository);

    repository.git('update-index', '--skip-worktree', 'in/deep/b');

    expect(await read(repository)).toBe(deleted);
    const { entries } = await withGit(repository, snapshot);
    expect(entries.map(({ path }) => path)).not.toContain('in/deep/b');
  });

  test('writing records changes neither identity', async () => {
    const repository = sparseRepository(setUp);
    const before = await read(repository);

    repository.write({ '.ai/codex/request.md': 'Fingerprint: 0' });

    expect(await read(repository)).toBe(before);
    expect(await withGit(repository, tree)).toBe(repository.git('rev-parse', 'HEAD^{tree}'));
  });

  test('the tree keeps what is left out, and takes edits', async () => {
    const repository = sparseRepository(setUp);
    repository.write({ 'in/a': 'edited' });

    expect(await withGit(repository, tree)).toBe(commitAndReadTree(repository));
  });
});

test('a file that is left out keeps its index entry', async () => {
  const repository = sparseRepository(CONE);
  const before = await fingerprintOf(repository);
  expect(await pathsOf(repository)).toEqual(Object.keys(FILES).sort());

  repository.git(
    'update-index',
    '--cacheinfo',
    `100644,${repository.git('rev-parse', ':top')},out/c`,
  );

  expect(await fingerprintOf(repository)).not.toBe(before);
});

test('patterns that are switched off leave nothing out', async () => {
  const repository = sparseRepository(PATTERNS);
  repository.git('config', 'core.sparseCheckout', 'false');

  expect(await pathsOf(repository)).toEqual(['in/a', 'in/deep/b', 'top']);
});

test.runIf(gitIsAtLeast(2, 34))('the tree takes a new file outside the cone', async () => {
  const repository = sparseRepository(CONE);
  repository.write({ 'out/new': 'new' });
  const expected = await withGit(repository, tree);

  repository.git('add', '--sparse', 'out/new');

  expect(commitAndReadTree(repository)).toBe(expected);
});

test.runIf(gitIsAtLeast(2, 34))(
  'a sparse index gives the cone’s value, but needs git',
  async () => {
    const repository = sparseRepository(SPARSE_INDEX);

    expect(await withGit(repository)).toBe(await fingerprintOf(sparseRepository(CONE)));
    await expectNeedsGit(repository, 'A sparse index');
  },
);

test('an ignore file that is left out still applies', async () => {
  const repository = createRepository({ ...FILES, 'out/.gitignore': '*.log' });
  sh(repository, CONE);
  const before = await fingerprintOf(repository);

  repository.write({ 'out/debug.log': 'noise' });

  expect(await fingerprintOf(repository)).toBe(before);
});

test('a file that comes or goes outside the cone is named as a change', async () => {
  const repository = sparseRepository(CONE);
  const without = await withGit(repository, snapshot);
  repository.write({ 'out/c': 'c' });
  const present = await withGit(repository, snapshot);

  expect(diffSnapshots(without, present)).toEqual([{ path: 'out/c', kind: 'added' }]);
  expect(diffSnapshots(present, without)).toEqual([{ path: 'out/c', kind: 'deleted' }]);
  expect(diffSnapshots({ entries: present.entries }, without)).toEqual([]);
});

test('an ignore file that a partial clone never fetched is named, with the way to fetch it', async ({
  skip,
}) => {
  const source = createRepository({ ...FILES, 'out/.gitignore': '*.log' });
  source.git('config', 'uploadpack.allowFilter', 'true');
  skip(!gitIsAtLeast(2, 26), 'git 2.25.0 cannot make a sparse clone of a URL');
  sh(source, 'git clone -q --filter=blob:none --sparse "file://$PWD" ../partial');
  const repository = openFolder(source.path('../partial'), source.env);
  const before = await withGit(repository);
  repository.write({ 'out/debug.log': 'noise' });
  const offline = repository.shell('GIT_NO_LAZY_FETCH=1 git ls-files --others --exclude-standard');
  skip(offline.exitCode === 0, 'this git carries on without the file');

  await expect(withGit(repository, tree)).rejects.toThrow('out/.gitignore');
  const { error } = repository.shipGate('fingerprint', '--json').json;
  expect(error.message).toContain('out/.gitignore');

  sh(repository, error.fix.command);
  expect(await withGit(repository)).toBe(before);
});

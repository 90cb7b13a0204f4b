import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tree } from '../../packages/core/src/index.ts';
import { createRepository } from '../helpers/repository.ts';
import {
  addSubmodule,
  commitAndReadTree,
  fingerprintOf,
  hasLfs,
  plainValue,
  sh,
  withGit,
} from './helpers.ts';

const utf16 = (text, order) => {
  const bytes = Buffer.from(`\ufeff${text}`, 'utf16le');
  return order === 'big' ? bytes.swap16() : bytes;
};

// Git stores both versions of the file as the same blob.
test.each([
  ['core.autocrlf', 'git config core.autocrlf true', '', 'a\n', 'a\r\n'],
  ['eol', ':', 'file text eol=crlf', 'a\r\n', 'a\n'],
  ['ident', ':', 'file ident', '$Id$\n', '$Id: anything $\n'],
  [
    'working-tree-encoding',
    ':',
    'file working-tree-encoding=UTF-16',
    utf16('a'),
    utf16('a', 'big'),
  ],
  [
    'a clean filter',
    `git config filter.f.clean 'sed /secret/d'`,
    'file filter=f',
    'a\n',
    'a\nsecret\n',
  ],
])(
  'under %s, raw bytes decide the fingerprint and git’s view the tree',
  async (_, setUp, attributes, first, second) => {
    const files = { '.gitattributes': attributes, file: first };
    const repository = createRepository(files, { commit: false });
    sh(repository, setUp);
    const stored = commitAndReadTree(repository);
    expect(await fingerprintOf(repository)).toBe(await plainValue(files));

    repository.write({ file: second });

    expect(await fingerprintOf(repository)).toBe(await plainValue({ ...files, file: second }));
    expect(await fingerprintOf(repository)).not.toBe(await plainValue(files));
    expect(await withGit(repository, tree)).toBe(stored);
  },
);

test.runIf(hasLfs)('an LFS file counts by its content, and is a pointer in the tree', async () => {
  const repository = createRepository();
  sh(repository, 'git lfs install --local && git lfs track "*.bin"');
  repository.write({ 'model.bin': 'weights' });
  const [value, expected] = [await fingerprintOf(repository), await withGit(repository, tree)];

  expect(commitAndReadTree(repository)).toBe(expected);
  expect(repository.git('show', 'HEAD:model.bin')).toContain('git-lfs');
  expect(await fingerprintOf(repository)).toBe(value);
  expect(await fingerprintOf(repository, { commit: 'HEAD' })).not.toBe(value);
});

test('a required filter that is missing stops the tree, but not the fingerprint', async () => {
  const files = { '.gitattributes': 'file filter=gone', file: 'a\n' };
  const repository = createRepository(files, { commit: false });
  sh(
    repository,
    'git config filter.gone.clean no-such-program && git config filter.gone.required true',
  );

  expect(await fingerprintOf(repository)).toBe(await plainValue(files));
  await expect(withGit(repository, tree)).rejects.toMatchObject({
    code: 'git-failed',
    message: expect.stringContaining('no-such-program'),
  });
});

test('runs no filter, in a submodule either, so one that never repeats itself is harmless', async () => {
  const files = { '.gitattributes': 'file filter=random', file: 'a\n' };
  const repository = createRepository(files);
  const submodule = addSubmodule(repository, 'lib', files);
  const trace = repository.path('../ran');
  repository.git('config', '--global', 'filter.random.clean', `touch ${trace}; cat; echo $$`);
  const before = await withGit(repository);
  repository.write({ file: 'b\n' });
  submodule.write({ file: 'b\n' });

  const after = await withGit(repository);

  expect(after).not.toBe(before);
  expect(await withGit(repository)).toBe(after);
  expect(existsSync(trace)).toBe(false);
});

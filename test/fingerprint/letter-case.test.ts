import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { createRepository } from '../helpers/repository.ts';
import { fingerprintOf, pathsOf } from './helpers.ts';

const diskTellsCaseApart = !existsSync(tmpdir().toUpperCase());

test.runIf(diskTellsCaseApart)('`A` beside `a` counts, whatever core.ignorecase says', async () => {
  const repository = createRepository({ a: 'a', 'src/b': 'b' });
  repository.git('config', 'core.ignorecase', 'true');
  repository.write({ A: 'other', 'SRC/b': 'other', '.AI/c': 'c' });

  expect(await pathsOf(repository)).toEqual(['.AI/c', 'A', 'SRC/b', 'a', 'src/b']);
});

test.runIf(diskTellsCaseApart)(
  'an ignore pattern does not reach a name in another case',
  async () => {
    const repository = createRepository({ '.gitignore': '*.log\n', 'a.log': '', 'b.LOG': '' });
    const before = await fingerprintOf(repository);
    repository.git('config', 'core.ignorecase', 'true');
    repository.git('rm', '--quiet', '--cached', 'b.LOG');

    expect(await fingerprintOf(repository)).toBe(before);
    expect(await pathsOf(repository)).toEqual(['.gitignore', 'b.LOG']);
  },
);

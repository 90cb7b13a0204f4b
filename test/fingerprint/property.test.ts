import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tree } from '../../packages/core/src/index.ts';
import { createRepository } from '../helpers/repository.ts';
import { DiskModel, IGNORE, PATHS } from './disk-model.ts';
import { commitAndReadTree, gitIsAtLeast, withGit, withoutGit } from './helpers.ts';

const seed = Number(process.env.SHIP_GATE_TEST_SEED ?? 2027);
const numRuns = Number(process.env.SHIP_GATE_TEST_RUNS ?? 20);

const path = fc.constantFrom(...PATHS);
const file = fc.record({
  kind: fc.constantFrom('file', 'executable', 'link'),
  // As link text, `a` and `.` lead to folders that hold covered files.
  content: fc.constantFrom('a', '.', 'line\n', 'line\r\n'),
});
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant('put'), path, file) },
  fc.tuple(fc.constantFrom('remove', 'flipMode'), path),
  fc.tuple(fc.constant('move'), path, path),
);

// None of these touches the disk, so none may change the value. Some fail, as they do in life.
const ON_A_PATH = [
  'add',
  'add --intent-to-add',
  'rm -rf --cached',
  'reset',
  'update-index --assume-unchanged',
  'update-index --no-assume-unchanged',
  'update-index --skip-worktree',
  'update-index --chmod=+x',
];
const ON_ALL = [
  'add --all',
  'commit --allow-empty -m Commit',
  'commit --all --amend --allow-empty -m Amend',
  'reset',
  'reset --soft HEAD~',
  'read-tree --empty',
  'status',
  'repack -ad',
  'config core.autocrlf input',
  'config core.filemode false',
  'config core.ignoreStat true',
  'update-index --untracked-cache',
];
const ONLY_GIT_READS = ['update-index --split-index', 'update-index --index-version 4'];

function stories(onAll) {
  const gitStep = fc.oneof(
    fc
      .tuple(fc.constantFrom(...ON_A_PATH), path)
      .map(([line, name]) => ['git', ...line.split(' '), '--', name]),
    fc.constantFrom(...onAll).map((line) => ['git', ...line.split(' ')]),
  );
  return fc.array(fc.oneof(edit, gitStep), { minLength: 10, maxLength: 25, size: 'max' });
}

test.each([
  ['with git', withGit, [...ON_ALL, ...ONLY_GIT_READS]],
  ['without git', withoutGit, ON_ALL],
])(
  '%s, the value changes exactly when covered paths, bytes or modes do',
  async (_, read, onAll) => {
    // Shared by all stories: the same content has the same value in every repository.
    const [valueByContent, contentByValue] = [new Map(), new Map()];

    async function play(steps) {
      const repository = createRepository({ '.gitignore': IGNORE });
      const disk = new DiskModel(repository);
      for (const [action, ...args] of steps) {
        if (action === 'git') repository.run('git', args);
        else disk[action](...args);

        const value = await read(repository);
        expect(valueByContent.get(disk.covered) ?? value).toBe(value);
        expect(contentByValue.get(value) ?? disk.covered).toBe(disk.covered);
        valueByContent.set(disk.covered, value);
        contentByValue.set(value, disk.covered);
      }

      expect(await read(repository)).toBe(await withGit(repository));
      const expected = await withGit(repository, tree);
      expect(commitAndReadTree(repository)).toBe(expected);
      expect(await read(repository, tree, { commit: 'HEAD' })).toBe(expected);
    }

    await fc.assert(fc.asyncProperty(stories(onAll), play), { seed, numRuns });
    expect(contentByValue.size).toBeGreaterThan(numRuns);
  },
);

test('without git, random ignore files hide exactly what they hide from git', async () => {
  const NAMES = ['a', 'b', 'ab', 'A', 'a b', '[a]', '!a', '#a', 'a-', '\u00e9', '1'];
  const files = ['', 'd/', 'd/d/', 'd/e/', 'e/', 'e/d/e/'].flatMap((folder) =>
    NAMES.map((name) => folder + name),
  );
  const repository = createRepository(Object.fromEntries(files.map((name) => [name, ''])), {
    commit: false,
  });
  const piece = fc.constantFrom(
    ...[
      ...NAMES,
      'd',
      'e',
      'd/',
      '/',
      '/',
      '*',
      '*',
      '**',
      '**/',
      '/**',
      '?',
      '??',
      ' ',
      '\\',
      '\r',
    ],
    ...[
      '[',
      ']',
      '[a-e]',
      '[!a]',
      '[^d]',
      '[e-a]',
      '[]a]',
      '[a-]',
      '[[:digit:]]',
      '[[:no:]]',
      '[/]',
    ],
  );
  const line = fc.tuple(
    fc.constantFrom('', '', '!'),
    fc.array(piece, { minLength: 1, maxLength: 3 }),
  );
  const list = fc
    .array(line, { maxLength: 4 })
    .map((lines) => lines.map((parts) => parts.flat().join('')).join('\n'))
    // Older versions of git take the `**` in `a**/b` for one that stands alone.
    .filter((text) => gitIsAtLeast(2, 56) || !/[^/*\n]\*\*/.test(text));

  await fc.assert(
    fc.asyncProperty(list, list, list, async (top, inner, exclude) => {
      repository.write({ '.gitignore': top, 'd/.gitignore': inner, '.git/info/exclude': exclude });
      expect(await withoutGit(repository)).toBe(await withGit(repository));
    }),
    { seed, numRuns: numRuns * 5 },
  );
});

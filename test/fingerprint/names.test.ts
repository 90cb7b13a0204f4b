import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  captureTree,
  diffSnapshots,
  openRepository,
  pathBytes,
  snapshot,
  tree,
} from '../../packages/core/src/index.ts';
import { scratchFolder } from '../helpers/environment.ts';
import { createRepository, openFolder } from '../helpers/repository.ts';
import {
  commitAndReadTree,
  expectNeedsGit,
  fingerprintOf,
  pathsOf,
  sh,
  withGit,
  withoutGit,
} from './helpers.ts';

const NAMES = [
  ...['"quoted"', "it's", 'back\\slash', 'new\nline', 'trailing\r', 'tab\there', ' space '],
  ...['-rf', '--help', ':(exclude)a', ':!a', ':/', '*', '[a]', '$(x)', '__proto__', '\x1b[31m'],
  ...['caf\u00e9', '\uff5e', '\u{1f600}', '\ufeffmark', 'a-b', 'a.b', 'a/b', 'a0'],
].map((name) => name.replace(/\/$/, '/x'));

test('every name is covered, in git’s order, tracked or not', async () => {
  const repository = createRepository(Object.fromEntries(NAMES.map((name) => [name, name])), {
    commit: false,
  });
  const [value, paths] = [await fingerprintOf(repository), await pathsOf(repository)];

  expect(await withGit(repository, tree)).toBe(commitAndReadTree(repository));
  expect(paths).toEqual(repository.git('ls-files', '-z').split('\0').slice(0, -1));
  expect(paths).toHaveLength(NAMES.length);
  expect(await fingerprintOf(repository)).toBe(value);
  expect(await fingerprintOf(repository, { commit: 'HEAD' })).toBe(value);
});

test('an edit is put down to its exact name', async () => {
  const repository = createRepository(Object.fromEntries(NAMES.map((name) => [name, 'one'])));
  for (const path of NAMES) {
    const before = await withGit(repository, snapshot);
    repository.write({ [path]: 'two' });

    expect(diffSnapshots(before, await withGit(repository, snapshot))).toEqual([
      { path, kind: 'modified' },
    ]);
  }
});

test.runIf(process.platform === 'linux')('names that are not UTF-8 stay apart', async () => {
  const repository = createRepository();
  const paths = ['caf\udce8', 'caf\udce9', 'd\udcff/\u00e9\udc80'];
  mkdirSync(pathBytes(repository.path('d\udcff')));
  for (const path of paths) writeFileSync(pathBytes(repository.path(path)), 'same');
  const value = await fingerprintOf(repository);
  expect(await pathsOf(repository)).toEqual(paths);

  repository.commit();

  expect(await withGit(repository)).toBe(value);
  expect(await fingerprintOf(repository, { commit: 'HEAD' })).toBe(value);
  await expectNeedsGit(repository, 'not UTF-8');
});

test('a link’s text is bytes too', async () => {
  const repository = createRepository();
  sh(repository, `ln -s "$(printf 'caf\\351\\n ')" link`);
  const value = await fingerprintOf(repository);

  repository.commit();

  expect(await fingerprintOf(repository, { commit: 'HEAD' })).toBe(value);
});

test.each(['with: "colon"', 'new\nline', 'caf\u00e9 '])(
  'the repository may live in %j',
  async (name) => {
    const repository = createRepository({ a: 'a', '\u00e9': 'b' });
    const [value, id] = [await fingerprintOf(repository), await withGit(repository, tree)];
    renameSync(repository.root, repository.path(`../${name}`));
    const moved = openFolder(repository.path(`../${name}`), repository.env);

    expect([await withGit(moved), await withoutGit(moved)]).toEqual([value, value]);
    // Nothing is new, so a git that finds the repository's own objects has none to write.
    const objects = scratchFolder();
    expect((await captureTree(await withGit(moved, openRepository), { objects })).id).toBe(id);
    expect(readdirSync(objects)).toEqual([]);
  },
);

test('a message prints a name escaped', () => {
  const repository = createRepository({ 'red\x1b[31m\nname': 'a' });
  sh(repository, 'for name in red*; do rm "$name" && mkfifo "$name"; done');

  expect(repository.shipGate('fingerprint').stderr).toContain('"red\\033[31m\\nname"');
});

import { expect, test } from 'vitest';
import { tree } from '../../packages/core/src/index.ts';
import { createRepository, openFolder, shipGateBin } from '../helpers/repository.ts';
import { approve } from '../helpers/reviews.ts';
import {
  canActAsUser,
  expectNeedsGit,
  fingerprintOf,
  NO_GIT,
  pathsOf,
  sh,
  shipGateAsUser,
  withoutGit,
} from './helpers.ts';

test('the command prints the same value, and loads isomorphic-git only where there is no git', () => {
  const repository = createRepository({ a: 'a' });
  const report = `process.on('exit', () => console.error(Object.keys(require.cache).join()))`;
  repository.write({ '../report.cjs': report });
  const run = (env) =>
    repository.run(process.execPath, ['-r', '../report.cjs', shipGateBin, 'fingerprint'], { env });

  const [usual, slim] = [run({}), run(NO_GIT)];

  expect(slim).toMatchObject({ exitCode: 0, stdout: usual.stdout });
  expect(slim.stderr).toContain('isomorphic-git');
  expect(usual.stderr).not.toContain('isomorphic-git');
});

test.each([
  ['the default file', 'mkdir -p ~/.config/git && echo secret > ~/.config/git/ignore'],
  ['core.excludesFile', `echo secret > ~/list && git config --global core.excludesFile '~/list'`],
  [
    'an included config',
    `echo secret > ~/list && git config -f ~/more core.excludesFile ~/list && git config --global include.path more`,
  ],
  [
    'the repository’s setting, over the user’s',
    'echo a > ~/list && echo secret > ../own && git config --global core.excludesFile ~/list && git config core.excludesFile ../own',
  ],
  [
    'a file with a byte-order mark and CRLF',
    `printf '\\357\\273\\277secret\\r\\n' > .git/info/exclude`,
  ],
])('follows the excludes in %s', async (_, setUp) => {
  const repository = createRepository({ a: 'a', secret: 's' }, { commit: false });
  sh(repository, setUp);

  expect(await pathsOf(repository)).toEqual(['a']);
});

test('a conditional include is refused only if it sets something that matters', async () => {
  const repository = createRepository({ a: 'a' });
  sh(
    repository,
    `git config -f ~/work user.name Work && git config --global 'includeIf.gitdir:/.path' work`,
  );
  expect(await pathsOf(repository)).toEqual(['a']);

  sh(repository, 'git config -f ~/work core.excludesFile ~/list');

  await expectNeedsGit(repository, 'core.excludesfile');
});

test('an inner ignore file can bring back a folder, but nothing below an ignored one', async () => {
  const repository = createRepository(
    {
      '.gitignore': 'build\n!build/kept\n',
      'build/kept': '',
      'app/.gitignore': '!build\n',
      'app/build/a': '',
    },
    { commit: false },
  );

  expect(await pathsOf(repository)).toEqual(['.gitignore', 'app/.gitignore', 'app/build/a']);
});

test.each([
  ['stars', `${'*a'.repeat(14)}*b`, 'a'.repeat(100)],
  ['double stars', `${'**/a/'.repeat(14)}**/*b`, `${'a/'.repeat(60)}c`],
])('a pattern of many %s ends on a path that nearly matches', (_, pattern, path) => {
  // Git is slow on these too, so it is asked before the pattern is there.
  const repository = createRepository({ [path]: '' }, { commit: false });
  const expected = repository.shipGate('fingerprint').stdout;
  repository.write({ '.git/info/exclude': pattern, [`${path}b`]: '' });

  const slim = repository.run(process.execPath, [shipGateBin, 'fingerprint'], { env: NO_GIT });

  expect(slim).toMatchObject({ exitCode: 0, stdout: expected });
});

test.each([
  ['*a*b*c', 'xabacbc', 'acb'],
  ['*a*ab', 'aaab', 'ab'],
  ['**/a/**/a/b', 'x/a/a/a/b', 'x/a/b'],
  ['**/*a/b/**/c', 'xa/aa/b/c', 'xa/x/b/c'],
])('the pattern %s hides %s, and not %s', async (pattern, hidden, shown) => {
  const files = { '.git/info/exclude': pattern, [hidden]: '', [shown]: '' };

  expect(await pathsOf(createRepository(files, { commit: false }))).toEqual([shown]);
});

test('a tracked file counts although it is ignored', async () => {
  const repository = createRepository({ 'build/tracked': 'a' });
  repository.write({ '.gitignore': 'build\n', 'build/untracked': 'b' });

  expect(await pathsOf(repository)).toEqual(['.gitignore', 'build/tracked']);
});

test('reads packed objects and refs, and a shallow clone', async () => {
  const repository = createRepository({ 'src/a': 'one' });
  repository.write({ 'src/a': 'two' });
  repository.commit();
  sh(
    repository,
    'git branch -M main && git gc -q && git clone -q --depth 1 "file://$PWD" ../shallow',
  );
  const shallow = openFolder(repository.path('../shallow'), repository.env);

  expect(await fingerprintOf(repository, { commit: 'main' })).toBe(await fingerprintOf(repository));
  expect(await fingerprintOf(shallow, { commit: 'origin/main' })).toBe(
    await fingerprintOf(repository),
  );
});

test('names what it cannot do: borrowed objects, the reflog, and the working tree’s tree', async () => {
  const repository = createRepository({ a: 'a' });
  repository.git('clone', '--quiet', '--shared', '.', '../borrower');
  const borrower = openFolder(repository.path('../borrower'), repository.env);

  expect(await fingerprintOf(borrower)).toBe(await fingerprintOf(repository));
  await expectNeedsGit(borrower, 'alternates', { commit: 'HEAD' });
  await expectNeedsGit(repository, 'HEAD@{0}', { commit: 'HEAD@{0}' });
  await expect(withoutGit(repository, tree)).rejects.toMatchObject({ code: 'git-missing' });
});

test('check opens for reviewed content, and shuts after an edit, for a commit too', () => {
  const repository = createRepository({ 'app.js': 'one\n' });
  approve(repository);
  repository.commit();
  const check = (...flags) =>
    repository.run(process.execPath, [shipGateBin, 'check', '--json', ...flags], { env: NO_GIT });
  expect([check().exitCode, check('--commit', 'HEAD').exitCode]).toEqual([0, 0]);

  repository.write({ 'app.js': 'two\n' });
  repository.commit();

  for (const { exitCode, json } of [check(), check('--commit', 'HEAD')]) {
    expect({ exitCode, open: json.open }).toEqual({ exitCode: 1, open: false });
  }
});

test.runIf(canActAsUser).each(['PATH', 'HOME'])(
  'works where %s names a folder that the user cannot enter',
  (name) => {
    const repository = createRepository({ a: 'a' });
    sh(repository, 'mkdir -m 000 ../private');
    const env = { ...NO_GIT, [name]: repository.path('../private/inside') };

    const { output } = shipGateAsUser(repository, ['fingerprint'], env);

    expect(output).toBe(repository.shipGate('fingerprint').stdout);
  },
);

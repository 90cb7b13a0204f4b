import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tree } from '../../packages/core/src/index.ts';
import { projectRoot } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository } from '../helpers/repository.ts';
import {
  canActAsUser,
  expectRefusal,
  fingerprintOf,
  NO_GIT,
  sh,
  shipGateAsUser,
  withGit,
} from './helpers.ts';

async function listenAt(path) {
  const server = createServer().listen(path);
  onTestFinished(() => server.close());
  await once(server, 'listening');
}

test('an untracked pipe or socket is skipped', async () => {
  const repository = createRepository({ a: 'a' });
  const before = await fingerprintOf(repository);

  sh(repository, 'mkfifo pipe');
  await listenAt(repository.path('socket'));

  expect(await fingerprintOf(repository)).toBe(before);
});

test('an untracked pipe with a name that git reads is skipped too', async () => {
  const repository = createRepository({ a: 'a' });
  repository.write({ 'new/file': 'new' });
  const before = [await fingerprintOf(repository), await withGit(repository, tree)];

  sh(repository, 'mkfifo new/.gitignore .gitattributes');

  const options = { signal: AbortSignal.timeout(25_000) };
  const after = [
    await fingerprintOf(repository, options),
    await withGit(repository, tree, options),
  ];
  expect(after).toEqual(before);
});

test.runIf(hasProgram('unshare', ['-rm', 'true']))(
  'a device that is mounted over an untracked file is skipped, though git lists it',
  () => {
    const repository = createRepository({ a: 'a' });
    repository.write({ b: 'b' });
    const values = `ship-gate fingerprint && node -e "import('${projectRoot}dist/core.js').then((core) => core.tree()).then(console.log)"`;
    const before = repository.shell(values).stdout;
    repository.write({ '.bashrc': '' });

    const line = `mount --bind /dev/null .bashrc && git ls-files --others && ${values}`;
    const { output } = repository.run('unshare', ['-rm', 'sh', '-c', line]);

    expect(before).toMatch(/^\w+\n\w+\n$/);
    expect(output).toBe(`.bashrc\nb\n${before}`);
  },
);

test.each(['file', '.gitignore'])(
  'a pipe in place of the tracked %s is named, not waited for',
  async (name) => {
    const repository = createRepository({ [name]: 'a' });
    sh(repository, `rm ${name} && mkfifo ${name}`);

    await expectRefusal(repository, 'special-file', name);
  },
);

test('a socket in place of a tracked file is named', async () => {
  const repository = createRepository({ file: 'a' });
  repository.remove('file');
  await listenAt(repository.path('file'));

  await expectRefusal(repository, 'special-file', 'file');
});

describe.runIf(canActAsUser).each([
  ['with git', {}],
  ['without git', NO_GIT],
])('%s', (_, env) => {
  function fingerprintWithMode(mode, path) {
    const repository = createRepository({ 'tracked/file': 'a', '.gitignore': 'ignored' });
    const { stdout: before } = repository.shipGate('fingerprint');
    repository.write({ 'ignored/file': 'c', '.ai/private/file': 'd' });
    if (path.startsWith('untracked')) repository.write({ 'untracked/file': 'b' });
    sh(repository, `chmod ${mode} ${path}`);
    const result = shipGateAsUser(repository, ['fingerprint'], env);
    sh(repository, `chmod 700 ${path}`);
    return { before, result };
  }

  test.each([
    ['000', 'tracked/file'],
    ['000', 'untracked/file'],
    ['000', 'tracked'],
    ['000', 'untracked'],
    ['100', 'tracked'],
    ['400', 'untracked'],
  ])('mode %s on %s is a named error, never part of a value', (mode, path) => {
    const { result } = fingerprintWithMode(mode, path);

    expect(result).toMatchObject({ exitCode: 2, stdout: '' });
    expect(result.stderr).toMatch(new RegExp(`Cannot read ${path}.*: permission denied`));
  });

  test.each(['ignored', '.ai/private'])(
    'the unreadable folder %s is not covered, so no error',
    (path) => {
      const { before, result } = fingerprintWithMode('000', path);

      expect(result.stdout).toBe(before);
    },
  );
});

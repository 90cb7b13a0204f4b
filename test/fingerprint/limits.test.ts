import { closeSync, openSync, truncateSync, writeSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fingerprint, snapshot } from '../../packages/core/src/index.ts';
import { createRepository, shipGateBin } from '../helpers/repository.ts';
import { expectRefusal, fingerprintOf, NO_GIT, sh, withGit } from './helpers.ts';

function withLargeFile(bytes) {
  const repository = createRepository({ large: '' }, { commit: false });
  truncateSync(repository.path('large'), bytes);
  return repository;
}

test('streams a file over 2 GiB, which no single read could return', async () => {
  const { entries } = await withGit(withLargeFile(2 ** 31 + 1), snapshot);

  // From `git hash-object` on as many zero bytes.
  expect(entries).toEqual([
    { path: 'large', mode: '100644', id: 'ffb5085bb8f3377c53772d72d1c581bb19b20a0d' },
  ]);
});

test('files around the size of one read have the ids that git gives them', async () => {
  const sizes = [
    0,
    1,
    ...[16, 17, 18, 20].flatMap((bits) => [-1, 0, 1].map((by) => 2 ** bits + by)),
  ];
  const repository = createRepository(
    Object.fromEntries(sizes.map((size) => [size, Buffer.alloc(size, 'odd')])),
  );

  expect(await fingerprintOf(repository)).toBe(await fingerprintOf(repository, { commit: 'HEAD' }));
});

test.each([
  ['with git', ''],
  ['without git', `PATH=${NO_GIT.PATH}`],
])('works %s under `ulimit -n 64`', (_, path) => {
  const names = Array.from({ length: 2500 }, (_, number) => `${number % 100}/${number}`);
  const repository = createRepository(Object.fromEntries(names.map((name) => [name, 'same'])));

  const limited = repository.shell(
    `ulimit -n 64; ${path} "${process.execPath}" "${shipGateBin}" fingerprint`,
  );

  expect(limited.output).toBe(repository.shipGate('fingerprint', '--commit', 'HEAD').stdout);
});

test.each([
  ['is overwritten', (fd) => writeSync(fd, 'x', 0)],
  ['grows', (fd) => writeSync(fd, 'x', 2 ** 28)],
  ['shrinks', (_, path) => truncateSync(path, 1)],
])('a file that %s while it is read is a clear error', async (_, change) => {
  const repository = withLargeFile(2 ** 28);
  const fd = openSync(repository.path('large'), 'r+');
  let reports = 0;
  // The first report comes before the file is opened, and the second in the middle of it.
  const onProgress = () => ++reports === 2 && change(fd, repository.path('large'));

  await expect(withGit(repository, fingerprint, { onProgress })).rejects.toMatchObject({
    code: 'file-changed',
    message: expect.stringContaining('large'),
  });
  closeSync(fd);
});

test('many submodules, nested too, work under `ulimit -n 64`', () => {
  const repository = createRepository({ a: 'a' });
  const cloneInto = (names) => `for name in ${names}; do git clone -q . $name; done`;
  sh(repository, `git clone -q . ../lib && cd ../lib && ${cloneInto('1 2 3 4')}`);
  sh(repository, 'cd ../lib && git add . && git commit -qm Nest');
  sh(repository, 'for name in $(seq 20); do cp -R ../lib $name; done');
  repository.commit();

  const limited = repository.shell('ulimit -n 64; ship-gate fingerprint');

  expect(limited.output).toBe(repository.shipGate('fingerprint', '--commit', 'HEAD').stdout);
});

test('a folder whose path is too long to open is refused, not left out', async () => {
  const repository = createRepository({ a: 'a' });
  const name = 'd'.repeat(200);
  const wrap = `mkdir outer && mv deep outer/${name} && mv outer deep`;
  sh(repository, `mkdir deep && touch deep/file && for _ in $(seq 25); do ${wrap}; done`);

  await expectRefusal(repository, 'unreadable-path', `Cannot read deep/${name}`).finally(() =>
    sh(repository, 'rm -r deep'),
  );
});

import { cpSync, readdirSync, truncateSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { fingerprint, tree } from '../../packages/core/src/index.ts';
import { projectRoot, scratchFolder } from '../helpers/environment.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository, shipGateBin } from '../helpers/repository.ts';
import { sh, withGit } from './helpers.ts';

const hasSpareCore = availableParallelism() > 1;
const ENDLESS = 2 ** 40;

/** Enough to read that workers start, and still find work when they have. */
function largeRepository(files = 12, bytes = 2 ** 25) {
  const names = Array.from({ length: files }, (_, number) => `file-${number}`);
  const repository = createRepository(Object.fromEntries(names.map((name) => [name, name])));
  for (const name of names) truncateSync(repository.path(name), bytes);
  return repository;
}

function watchWorkers() {
  const workers = [];
  const onWorker = (worker) => workers.push(worker);
  process.on('worker', onWorker);
  onTestFinished(() => process.off('worker', onWorker));
  return workers;
}

test.runIf(hasSpareCore)(
  'workers share the reading in the command and the library, and are not needed',
  () => {
    const repository = largeRepository();
    const report = `process.on('worker', (worker) => worker.once('message', () => console.error('helped')))`;
    repository.write({ '../report.cjs': report });
    const run = (...args) => repository.run(process.execPath, ['-r', '../report.cjs', ...args]);
    const library = `console.log(await (await import('${pathToFileURL(join(projectRoot, 'dist/core.js'))}')).fingerprint())`;
    // As when a bundler takes the code and leaves the worker's file behind.
    const bundled = scratchFolder();
    cpSync(join(projectRoot, 'dist/cli'), join(bundled, 'cli'), { recursive: true });

    const alone = run(join(bundled, 'cli/ship-gate.cjs'), 'fingerprint');

    expect(alone).toMatchObject({ exitCode: 0, stderr: '' });
    const helped = { stdout: alone.stdout, stderr: expect.stringContaining('helped') };
    expect(run(shipGateBin, 'fingerprint')).toMatchObject(helped);
    expect(run('--input-type=module', '--eval', library)).toMatchObject(helped);
  },
);

test.runIf(hasSpareCore)(
  'an error in a worker’s share is still named, and no worker stays',
  async () => {
    const repository = largeRepository();
    const workers = watchWorkers();
    sh(repository, 'rm file-9 && mkfifo file-9');

    await expect(withGit(repository)).rejects.toMatchObject({ code: 'special-file' });

    expect(new Set(workers.map(({ threadId }) => threadId))).toEqual(new Set([-1]));
  },
);

test('reports progress that only rises, and ends at the total', async () => {
  const repository = largeRepository(4);
  repository.write({ untracked: 'new' });
  const reports = [];

  await withGit(repository, fingerprint, { onProgress: (progress) => reports.push(progress) });

  const done = reports.map((progress) => progress.done);
  expect(done).toEqual(done.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toEqual({ message: 'Reading files', done: 5, total: 5 });
});

test('the caller’s timers run in the middle of a file, and can stop it, leaving nothing behind', async () => {
  const repository = largeRepository(4, ENDLESS);
  const workers = watchWorkers();

  const call = withGit(repository, fingerprint, { signal: AbortSignal.timeout(500) });

  await expect(call).rejects.toMatchObject({ name: 'ShipGateError', code: 'aborted' });
  expect(workers.filter(({ threadId }) => threadId !== -1)).toEqual([]);
  expect(readdirSync(repository.env.TMPDIR)).toEqual([]);
});

test('the tree can be stopped while a filter hangs', async () => {
  const repository = createRepository({ '.gitattributes': 'file filter=slow' });
  repository.git('config', 'filter.slow.clean', 'while kill -0 $PPID; do sleep 0.1; done');
  repository.write({ file: 'a' });

  const call = withGit(repository, tree, { signal: AbortSignal.timeout(300) });

  await expect(call).rejects.toMatchObject({ code: 'aborted' });
  expect(readdirSync(repository.env.TMPDIR)).toEqual([]);
});

test('a call that is already aborted does nothing', async () => {
  const call = withGit(createRepository(), fingerprint, { signal: AbortSignal.abort() });

  await expect(call).rejects.toMatchObject({ code: 'aborted' });
});

test.runIf(hasProgram('script'))('a terminal shows progress, and an interrupt cleans up', () => {
  const repository = largeRepository(2, ENDLESS);

  const { output } = repository.run('script', [
    '-qec',
    'timeout --foreground -s INT 2 ship-gate fingerprint',
    '/dev/null',
  ]);

  expect(output).toContain('Reading files 0/2');
  expect(output).toContain('Interrupted');
  expect(readdirSync(repository.env.TMPDIR)).toEqual([]);
});

test('the caller’s event loop runs while the tree’s new objects are removed', async () => {
  const names = Array.from({ length: 500 }, (_, number) => [number, `file ${number}`]);
  const repository = createRepository(Object.fromEntries(names), { commit: false });
  const { TMPDIR } = repository.env;
  const counts = [];
  let turn = setImmediate(function count() {
    try {
      counts.push(readdirSync(join(TMPDIR, readdirSync(TMPDIR)[0], '.git')).length);
    } catch {
      // There is no scratch folder at this moment.
    }
    turn = setImmediate(count);
  });

  await withGit(repository, tree).finally(() => clearImmediate(turn));

  expect(counts.at(-1)).toBeLessThan(Math.max(...new Set(counts)) / 2);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

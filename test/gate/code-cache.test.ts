import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { createRepository } from '../helpers/repository.ts';

/** A project that commits its copy of the command, which has not run yet. */
function withOwnCopy() {
  const project = createRepository({ 'app.js': 'one\n' });
  const folder = project.path('vendor/cli');
  cpSync(join(projectRoot, 'dist/cli'), folder, {
    recursive: true,
    filter: (file) => !/\.(cache|map)$/.test(file),
  });
  const run = (...args) => project.run(process.execPath, [join(folder, 'ship-gate.cjs'), ...args]);
  return { folder, cache: join(folder, '.cache'), run };
}

test('the cache of compiled code is no part of the fingerprint, and a damaged one is made again', () => {
  const { cache, run } = withOwnCopy();
  const first = run('fingerprint').stdout;
  const files = readdirSync(cache).filter((name) => name.startsWith('fingerprint-'));
  expect(first).toMatch(/^\w{64}$/m);
  expect(files.length).toBeGreaterThan(0);
  expect(run('fingerprint').stdout).toBe(first);

  const damaged = files.map((name) => {
    const bytes = readFileSync(join(cache, name));
    writeFileSync(join(cache, name), bytes.fill(0, bytes.length >> 1));
    return bytes;
  });
  expect(run('fingerprint').stdout).toBe(first);
  expect(readFileSync(join(cache, files[0])).equals(damaged[0])).toBe(false);
});

test('a patch that keeps the length of the code takes effect', () => {
  const { folder, run } = withOwnCopy();
  expect(run('--help').stdout).toContain('Every day:');
  const main = join(folder, 'main.cjs');
  writeFileSync(main, readFileSync(main, 'utf8').replace('Every day:', 'Every DAY:'));
  expect(run('--help').stdout).toContain('Every DAY:');
});

test('the command works where no cache can be written, and keeps none for a misspelt command', () => {
  const { cache, run } = withOwnCopy();
  expect(run('fingerprnt').exitCode).toBe(2);
  expect(existsSync(cache)).toBe(false);

  writeFileSync(cache, '');
  expect(run('fingerprint')).toMatchObject({ exitCode: 0, stderr: '' });
});

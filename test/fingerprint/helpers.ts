import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { fingerprint, snapshot } from '../../packages/core/src/index.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository, openFolder, shipGateBin } from '../helpers/repository.ts';

export const NO_GIT = { PATH: '/nonexistent' };
export const hasLfs = hasProgram('git', ['lfs', 'version']);

const [major, minor] = openFolder('.', process.env).git('--version').match(/\d+/g).map(Number);

/** For features that the oldest supported git lacks. */
export const gitIsAtLeast = (wantedMajor, wantedMinor) =>
  major > wantedMajor || (major === wantedMajor && minor >= wantedMinor);

/** Calls the library as a process with these variables would. */
export async function withVariables(variables, call) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  try {
    return await call();
  } finally {
    vi.unstubAllEnvs();
  }
}

export const withGit = (repository, call = fingerprint, options = {}) =>
  withVariables(repository.env, () => call({ cwd: repository.root, ...options }));

export const withoutGit = (repository, call = fingerprint, options = {}) =>
  withGit({ ...repository, env: { ...repository.env, ...NO_GIT } }, call, options);

/** The fingerprint, having checked that it is the same without git. */
export async function fingerprintOf(repository, options = {}) {
  const value = await withGit(repository, fingerprint, options);
  expect(await withoutGit(repository, fingerprint, options), 'without git').toBe(value);
  return value;
}

/** The covered paths, having checked that they are the same without git. */
export async function pathsOf(repository) {
  const { entries } = await withGit(repository, snapshot);
  expect((await withoutGit(repository, snapshot)).entries, 'without git').toEqual(entries);
  return entries.map(({ path }) => path);
}

/** Expects the same refusal with git and without. */
export async function expectRefusal(repository, code, named) {
  const refusal = { code, message: expect.stringContaining(named) };
  await expect(withGit(repository)).rejects.toMatchObject(refusal);
  await expect(withoutGit(repository)).rejects.toMatchObject(refusal);
}

export async function expectNeedsGit(repository, named, options = {}) {
  const refusal = { code: 'git-missing', message: expect.stringContaining(named) };
  await expect(withoutGit(repository, fingerprint, options)).rejects.toMatchObject(refusal);
}

/** The fingerprint of these files in a repository with no history, flags or settings. */
export const plainValue = (files, init = []) =>
  withGit(createRepository(files, { commit: false, init }));

/** A shell line that must succeed. */
export function sh(repository, line) {
  const { exitCode, output } = repository.shell(line);
  expect(exitCode, output).toBe(0);
}

export function addSubmodule(repository, path, files = { 'lib.txt': 'lib\n' }) {
  const source = files.root ? files : createRepository(files);
  const allowed = ['-c', 'protocol.file.allow=always', 'submodule', '--quiet'];
  repository.git(...allowed, 'add', source.root, path);
  repository.git(...allowed, 'update', '--init', '--recursive');
  repository.commit('Add a submodule');
  return openFolder(repository.path(path), repository.env);
}

/** Runs the command without the power of root to read and write everything. */
export function shipGateAsUser(repository, args, env = {}) {
  return runAsUser(repository, [shipGateBin, ...args], env);
}

export function runAsUser(repository, args, env = {}) {
  if (process.getuid() !== 0) return repository.run(process.execPath, args, { env });
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const drop = ['--bounding-set=-dac_override,-dac_read_search', '--inh-caps=-all'];
  return repository.run('setpriv', [...drop, 'env', ...variables, process.execPath, ...args]);
}

export const canActAsUser = process.getuid?.() !== 0 || hasProgram('setpriv');

/** Every file and folder below `folder`, with a hash of its bytes. */
export function contentsOf(folder) {
  const describe = (path) => {
    const stats = lstatSync(path);
    if (stats.isDirectory()) return 'folder';
    const bytes = stats.isSymbolicLink() ? readlinkSync(path) : readFileSync(path);
    return createHash('sha1').update(bytes).digest('hex');
  };
  const names = readdirSync(folder, { recursive: true });
  return Object.fromEntries(names.map((name) => [name, describe(join(folder, name))]));
}

/** Commits everything, and gives the id of what git stored, less a top-level `.ai` folder. */
export function commitAndReadTree(repository) {
  repository.commit();
  const lines = repository.run('git', ['ls-tree', '-z', 'HEAD'], { encoding: 'latin1' }).stdout;
  const kept = lines.replace(/(?<=^|\0)\d+ (tree|commit) \w+\t\.ai\0/, '');
  const input = Buffer.from(kept, 'latin1');
  return repository.run('git', ['mktree', '-z', '--missing'], { input }).stdout.trim();
}

import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { freshEnvironment, projectRoot, scratchFolder } from './environment.ts';

export const shipGateBin = join(projectRoot, 'dist/cli/ship-gate.cjs');

/** A real repository with `files` in its first commit. With `{ commit: false }`, HEAD is unborn. */
export function createRepository(files = {}, { commit = true, init = [] } = {}) {
  const folder = scratchFolder();
  const root = join(folder, 'repo');
  mkdirSync(root);
  const repository = openFolder(root, userEnvironment(folder));
  repository.git('init', '--quiet', ...init);
  repository.write(files);
  if (commit) repository.commit('First commit');
  return repository;
}

/** A fresh HOME, with the built `ship-gate` on PATH so that a printed fix runs as it stands. */
export function userEnvironment(folder = scratchFolder()) {
  const environment = freshEnvironment(folder);
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  symlinkSync(shipGateBin, join(bin, 'ship-gate'));
  return { ...environment, PATH: `${bin}${delimiter}${environment.PATH}` };
}

/** What a user can do in the folder `root`. Changes to `env` reach every later command. */
export function openFolder(root, env) {
  const path = (name) => join(root, name);

  function run(program, args, options = {}) {
    const { status, stdout, stderr, error } = spawnSync(program, args, {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      timeout: 240_000,
      ...options,
      env: { ...env, ...options.env },
    });
    if (error && error.code !== 'EPIPE') throw error;
    return {
      exitCode: status,
      stdout,
      stderr,
      output: stdout + stderr,
      get json() {
        return JSON.parse(stdout);
      },
    };
  }

  function git(...args) {
    const { exitCode, stdout, output } = run('git', args);
    if (exitCode !== 0) throw new Error(`git ${args.join(' ')} failed:\n${output}`);
    return stdout.trimEnd();
  }

  return {
    root,
    env,
    path,
    run,
    git,
    shell: (line, options) => run('sh', ['-c', line], options),
    shipGate: (...args) => run(process.execPath, [shipGateBin, ...args]),
    read: (name) => readFileSync(path(name), 'utf8'),
    remove: (name) => rmSync(path(name), { recursive: true }),
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(path(name)), { recursive: true });
        writeFileSync(path(name), content);
      }
    },
    commit(message = 'Change') {
      git('add', '--all');
      git('commit', '--quiet', '--allow-empty', '--message', message);
      return git('rev-parse', 'HEAD');
    },
    /** Adds an empty bare repository as `origin`, and returns it. */
    addRemote() {
      const remote = join(scratchFolder(), 'origin.git');
      const format = git('rev-parse', '--show-object-format');
      git('init', '--quiet', '--bare', `--object-format=${format}`, remote);
      git('remote', 'add', 'origin', remote);
      return openFolder(remote, env);
    },
  };
}

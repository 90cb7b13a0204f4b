import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { freshEnvironment, projectRoot } from './environment.ts';
import { createRepository, openFolder } from './repository.ts';

const CACHE = join(projectRoot, 'node_modules/.cache/ship-gate-packed');
const COMPILED = join(projectRoot, 'dist/cli/.cache');
const PACKED = ['package.json', 'LICENSE', 'dist', 'hooks', '.claude-plugin', 'packages/plugin'];

/** A Node project with a remote, and with ship-gate installed but not on PATH. */
export function createProject(files = {}, { folder = '.', ...options } = {}) {
  const repository = createRepository(
    {
      '.gitignore': 'node_modules\n',
      [join(folder, 'package.json')]: '{\n  "name": "shop",\n  "private": true\n}\n',
      ...files,
    },
    options,
  );
  repository.env.PATH = process.env.PATH;
  const remote = repository.addRemote();
  return { ...repository, remote, shipGate: install(repository.path(folder), repository.env) };
}

/**
 * Unpacks the package into `folder`, as an install would, and returns a way to run it there. Its
 * dependencies are this checkout's, so that no registry is needed.
 */
export function install(folder, env) {
  const modules = join(folder, 'node_modules');
  const target = join(modules, 'ship-gate');
  fs.cpSync(join(dirname(packedTarball()), 'package'), target, { recursive: true });
  fs.symlinkSync(join(projectRoot, 'node_modules'), join(target, 'node_modules'));
  // Otherwise every test would compile the command anew, and then save that.
  fs.mkdirSync(COMPILED, { recursive: true });
  fs.symlinkSync(COMPILED, join(target, 'dist/cli/.cache'));
  fs.mkdirSync(join(modules, '.bin'), { recursive: true });
  const bin = join(modules, '.bin/ship-gate');
  fs.symlinkSync('../ship-gate/dist/cli/ship-gate.cjs', bin);
  return (...args) => openFolder(folder, env).run(process.execPath, [bin, ...args]);
}

/** The current build as `npm pack` packs it. Test files share it until the next build. */
export function packedTarball() {
  const folder = join(CACHE, buildId());
  if (!fs.existsSync(folder)) pack(folder);
  return join(folder, 'ship-gate.tgz');
}

function pack(folder) {
  fs.mkdirSync(CACHE, { recursive: true });
  for (const name of fs.readdirSync(CACHE)) {
    const isOldBuild = !folder.endsWith(name) && !name.startsWith('draft');
    if (isOldBuild) fs.rmSync(join(CACHE, name), { recursive: true, force: true });
  }

  // From a copy without `prepare`, which would rebuild dist/ under the other tests.
  const draft = fs.mkdtempSync(join(CACHE, 'draft-'));
  const copy = join(draft, 'copy');
  for (const name of PACKED)
    fs.cpSync(join(projectRoot, name), join(copy, name), { recursive: true });
  const manifest = JSON.parse(fs.readFileSync(join(copy, 'package.json'), 'utf8'));
  delete manifest.scripts.prepare;
  fs.writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
  const env = { ...freshEnvironment(draft), npm_config_update_notifier: 'false' };
  const name = execFileSync('npm', ['pack', '--silent'], { cwd: copy, env, encoding: 'utf8' });
  fs.renameSync(join(copy, name.trim()), join(draft, 'ship-gate.tgz'));
  execFileSync('tar', ['-xzf', 'ship-gate.tgz'], { cwd: draft, env });
  fs.chmodSync(join(draft, 'package/dist/cli/ship-gate.cjs'), 0o755);
  try {
    fs.renameSync(draft, folder);
  } catch {
    // Another test file got there first.
    fs.rmSync(draft, { recursive: true });
  }
}

function buildId() {
  const hooks = fs.readdirSync(join(projectRoot, 'hooks')).map((name) => `hooks/${name}`);
  const times = ['package.json', 'dist/cli/ship-gate.cjs', ...hooks].map(
    (name) => fs.statSync(join(projectRoot, name)).mtimeMs,
  );
  return createHash('sha256').update(times.join()).digest('hex').slice(0, 16);
}

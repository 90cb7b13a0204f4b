// These install the package for real, outside the checkout, with its dependencies from the registry.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { projectRoot, scratchFolder } from '../helpers/environment.ts';
import { packedTarball } from '../helpers/installed.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository, openFolder } from '../helpers/repository.ts';
import { approve, configure, sampleReviewer } from '../helpers/reviews.ts';
import { expectBlocked, expectSuccess, printedFix, push, setUp } from '../hooks/pushes.ts';

const manifest = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
const hasRegistry = hasProgram('npm', [
  'view',
  'husky',
  '--fetch-retries=0',
  '--fetch-timeout=9000',
]);

const YARN = '@yarnpkg/cli-dist@4.19.0';
const yarn = (linker) => ({ 'yarn.lock': '', '.yarnrc.yml': `nodeLinker: ${linker}\n` });

/** How each manager adds a package, runs its program, and installs in a clone. */
const COMMANDS = {
  npm: ['npm install --save-dev', 'npx', 'npm ci'],
  pnpm: ['pnpm add --save-dev', 'pnpm', 'pnpm install --frozen-lockfile'],
  yarn: ['yarn add --dev', 'yarn', 'yarn install --immutable'],
  bun: ['bun add --dev', 'bun run', 'bun install --frozen-lockfile'],
};

describe.runIf(hasRegistry)('installed outside the checkout', { timeout: 300_000 }, () => {
  test.each([
    ['npm', 'npm', undefined, {}],
    ['npm 12', 'npm', 'npm@12.2.3', {}],
    ['pnpm', 'pnpm', manifest.packageManager, {}],
    ["Yarn's Plug'n'Play", 'yarn', YARN, yarn('pnp')],
    ["Yarn's node-modules", 'yarn', YARN, yarn('node-modules')],
    ['bun', 'bun', 'bun@1.5.0', {}],
  ])(
    "%s, from a tarball: the hook, for the author and in a teammate's clone",
    (_, manager, release, files) => {
      const [add, run, install] = COMMANDS[manager];
      const project = emptyProject(files);
      if (release) putOnPath(project, manager, release);
      cpSync(packedTarball(), project.path('ship-gate.tgz'));
      expectSuccess(project.shell(`${add} ./ship-gate.tgz`));
      configure(project, {
        review: { reviewer: 'own' },
        agents: { own: { command: ['node', sampleReviewer] } },
      });
      expectSuccess(project.shell(`${run} ship-gate init`));
      project.commit();
      expectGated(project);
      expect(project.shell(`${run} ship-gate doctor`).output).toContain('✔ hook');

      const clone = openFolder(join(scratchFolder(), 'clone'), project.env);
      project.git('clone', '--quiet', project.remote.root, clone.root);
      expectSuccess(clone.shell(install));
      expect(clone.git('status', '--porcelain')).toBe('');
      clone.write({ 'app.js': 'not reviewed\n' });
      clone.commit();
      expectGated(clone);
    },
  );

  test('npm, from a git URL: the command, the hook and the types', () => {
    const project = emptyProject();
    const url = `git+${pathToFileURL(sourceRepository().root)}`;

    expectSuccess(project.run('npm', ['install', '--save-dev', '--allow-git=all', url]));

    expectEverythingWorks(project);
  });
});

test('only the libraries that the bundle does not hold are installed', () => {
  expect(Object.keys(manifest.dependencies)).toEqual(['husky', 'isomorphic-git']);
});

test('the package ships the licences of the libraries that the command inlines', () => {
  const file = 'package/dist/cli/THIRD-PARTY-NOTICES.txt';
  const notices = execFileSync('tar', ['-xzOf', packedTarball(), file], { encoding: 'utf8' });

  expect(notices).toMatch(/^commander \S+ \(MIT\)\n\n.*\n\nCopyright/m);
  expect(notices).toMatch(/^yaml \S+ \(ISC\)\n\nCopyright/m);
});

/** Fetches a package manager once, since npx would take longer each time than the manager does. */
function putOnPath(project, manager, release) {
  const found = project.run('npx', [
    '--yes',
    '--package',
    release,
    '--call',
    `command -v ${manager}`,
  ]);
  expect(found.stdout, found.output).toContain('_npx');
  project.env.PATH = `${dirname(found.stdout.trim())}${delimiter}${project.env.PATH}`;
}

/** A push is blocked, and passes after the fix that the hook prints. */
function expectGated(place) {
  const fix = printedFix(expectBlocked(place));
  // Under Plug'n'Play, npx would ask the registry.
  if (existsSync(place.path('.pnp.cjs'))) expect(fix).toMatch(/^yarn ship-gate /);
  expectSuccess(place.shell(fix));
  expectSuccess(push(place));
}

function expectEverythingWorks(project) {
  expect(project.shipGate('--version').stdout.trim()).toBe(manifest.version);

  expectBlocked(setUp(project));
  expect(project.git('config', '--local', 'core.hooksPath')).toBe('.husky/_');
  approve(project);
  project.commit();
  expectSuccess(push(project));
  expectSuccess(project.shipGate('doctor'));

  project.write({ 'scratch/use.mts': usage() });
  const types = ['--types', 'node', '--typeRoots', join(projectRoot, 'node_modules/@types')];
  const tsc = [join(projectRoot, 'node_modules/typescript/bin/tsc'), '--strict', ...types];
  expectSuccess(project.run('node', [...tsc, '--module', 'nodenext', 'scratch/use.mts']));
  expect(project.run('node', ['scratch/use.mjs']).output).toBe(
    `${project.shipGate('fingerprint').stdout.trim()} true\n`,
  );
}

/** A program that imports every export path, and that compiles only if the types are real. */
function usage() {
  const paths = Object.keys(manifest.exports).filter((path) => path !== './package.json');
  const imports = paths.map(
    (path, index) => `
import * as part${index} from '${manifest.name}${path.slice(1)}';
// @ts-expect-error
part${index}.noSuchExport;`,
  );
  return `${imports.join('')}
import { checkGate, checkPush, diffSnapshots, fingerprint, snapshot } from 'ship-gate';

const digits: string = await fingerprint({ cwd: '.' });
const isOpen: boolean = (await checkGate()).open;
// @ts-expect-error
const wrong: () => Promise<number> = fingerprint;
if (![checkPush, diffSnapshots, snapshot].every(Boolean)) throw new Error('An export is missing');
console.log(digits, isOpen);
`;
}

function emptyProject(files = {}) {
  const project = createRepository({
    ...files,
    '.gitignore': 'node_modules\nscratch\n.yarn\n.pnp.*\n',
    'package.json': '{\n  "name": "shop",\n  "private": true\n}\n',
  });
  const quiet = { npm_config_audit: 'false', npm_config_update_notifier: 'false' };
  const cache = { npm_config_cache: join(tmpdir(), 'npm'), npm_config_prefer_offline: 'true' };
  // Yarn reads none of npm's settings.
  const setting = (name) => project.run('npm', ['config', 'get', name]).stdout.trim();
  const forYarn = '.yarnrc.yml' in files && {
    YARN_ENABLE_TELEMETRY: '0',
    YARN_NPM_REGISTRY_SERVER: setting('registry'),
    ...(existsSync(setting('cafile')) && { YARN_HTTPS_CA_FILE_PATH: setting('cafile') }),
  };
  Object.assign(project.env, quiet, cache, { PATH: process.env.PATH, ...forYarn });
  const shipGate = (...args) => project.run('node_modules/.bin/ship-gate', args);
  return { ...project, remote: project.addRemote(), shipGate };
}

/** This checkout as it is now, in a repository of its own: the source, and no build. */
function sourceRepository() {
  const source = createRepository({}, { commit: false });
  const list = [
    '-c',
    'safe.directory=*',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ];
  for (const name of openFolder(projectRoot, source.env)
    .git(...list)
    .split('\0')) {
    if (name && existsSync(join(projectRoot, name)))
      cpSync(join(projectRoot, name), source.path(name));
  }
  source.commit();
  return source;
}

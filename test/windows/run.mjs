// Runs the tests of this folder: Windows Node under Wine, in a network that has only loopback.
// Needs root, micromamba, and Debian's packages below. Arguments go to vitest.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasOnlyLoopback } from '../agents/network.mjs';

const PACKAGES = 'wine wine64 gcc-mingw-w64-x86-64-win32 fuse3 python3-fusepy iproute2';
const here = import.meta.dirname;
const tools = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ship-gate-windows');
const inherit = { stdio: 'inherit' };

if (process.argv[2] === '--inside' && hasOnlyLoopback()) runTests(process.argv.slice(3));
else {
  installTools();
  const start = [
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    'sh',
    process.execPath,
    import.meta.filename,
  ];
  process.exitCode =
    spawnSync('unshare', ['--net', ...start, '--inside', ...process.argv.slice(2)], inherit)
      .status ?? 1;
}

function installTools() {
  if (spawnSync('dpkg', ['--status', ...PACKAGES.split(' ')]).status !== 0) {
    throw new Error(`First run: apt-get install --no-install-recommends ${PACKAGES}`);
  }
  if (!existsSync(join(tools, 'node/node.exe'))) {
    const from = ['-c', 'conda-forge', '--platform', 'win-64', 'nodejs=20.20.0'];
    execFileSync('micromamba', ['create', '-y', '-q', '-p', join(tools, 'node'), ...from], inherit);
  }
  mkdirSync(join(tools, 'git'), { recursive: true });
  const output = ['-o', join(tools, 'git/git.exe')];
  execFileSync(
    'x86_64-w64-mingw32-gcc',
    ['-municode', ...output, join(here, 'git.c'), '-lws2_32'],
    inherit,
  );
}

function runTests(args) {
  const home = mkdtempSync(join(tmpdir(), 'ship-gate-wine-'));
  const wine = {
    PATH: process.env.PATH,
    HOME: home,
    LANG: 'C.UTF-8',
    WINEPREFIX: join(home, 'prefix'),
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml=;winemenubuilder.exe=d',
  };
  const quietly = (program, ...words) => spawnSync(program, words, { env: wine, stdio: 'ignore' });
  const git = spawn(process.execPath, [join(here, 'git-server.mjs')], { env: wine, ...inherit });
  try {
    mkdirSync(wine.WINEPREFIX);
    quietly('wineserver', '--persistent');
    quietly('wine', 'wineboot', '--init');
    quietly('wine', 'reg', 'add', 'HKCU\\Software\\Wine', '/v', 'Version', '/d', 'win10');
    const vitest = [
      'node_modules/vitest/vitest.mjs',
      'run',
      '--config',
      join(here, 'vitest.config.mjs'),
    ];
    const env = { ...process.env, SHIP_GATE_TEST_WINE: JSON.stringify({ wine, tools }) };
    process.exitCode =
      spawnSync(process.execPath, [...vitest, ...args], { env, ...inherit }).status ?? 1;
  } finally {
    git.kill();
    // This ends the programs of our own prefix, and no others.
    quietly('wineserver', '--kill');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

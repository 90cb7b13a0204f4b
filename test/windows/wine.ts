import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot, scratchFolder } from '../helpers/environment.ts';

const { wine, tools } = JSON.parse(process.env.SHIP_GATE_TEST_WINE);

export const toWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;
// Wine shows pnpm's links as plain folders, so a package does not find its own dependencies.
const NODE_PATH = toWindows(join(projectRoot, 'node_modules/.pnpm/node_modules'));
export const windowsNode = join(tools, 'node/node.exe');

/** Runs Windows Node in the user's `place`. Wine cannot write to a pipe, so its streams are files. */
export function node(place, args, { input = '', env = {}, hasGit = true } = {}) {
  const home = toWindows(place.env.HOME);
  const folders = ['node', ...(hasGit ? ['git'] : [])].map((name) => toWindows(join(tools, name)));
  const variables = {
    PATH: [...folders, 'C:\\windows\\system32'].join(';'),
    HOME: home,
    USERPROFILE: home,
    XDG_CONFIG_HOME: `${home}\\.config`,
    TEMP: toWindows(place.env.TMPDIR),
    ...env,
  };
  const folder = scratchFolder();
  const files = ['stdin', 'stdout', 'stderr'].map((name) => join(folder, name));
  writeFileSync(files[0], input);
  const stdio = files.map((file, at) => openSync(file, at === 0 ? 'r' : 'w'));
  const preload = toWindows(join(import.meta.dirname, 'variables.cjs'));
  const { status } = spawnSync('wine', [windowsNode, '-r', preload, ...args], {
    cwd: place.root,
    env: { ...wine, NODE_PATH, SHIP_GATE_TEST_VARIABLES: JSON.stringify(variables) },
    stdio,
    timeout: 120_000,
  });
  for (const descriptor of stdio) closeSync(descriptor);
  const [, stdout, stderr] = files.map((file) => readFileSync(file, 'utf8'));
  return { exitCode: status, stdout, output: stdout + stderr };
}

// Shows the gate at work, in a throwaway repository with a bare remote and real husky.
// With `--picture FILE`, it also draws what it printed.
import { spawnSync } from 'node:child_process';
import { appendFileSync, copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import chalk from 'chalk';
import { quote } from 'shlex';
import { dirSync } from 'tmp-promise';
import { drawTerminal } from './terminal-picture.mjs';

const { picture } = parseArgs({ options: { picture: { type: 'string' } } }).values;
if (picture) chalk.level = 1;

const checkout = join(import.meta.dirname, '..');
const folder = dirSync({ prefix: 'ship-gate-demo', unsafeCleanup: true });
process.on('exit', () => folder.removeCallback());
const project = join(folder.name, 'shop');
const transcript = [];

// Its own HOME, so that the demo touches neither your git settings nor your signing key.
const env = {
  PATH: process.env.PATH,
  SystemRoot: process.env.SystemRoot,
  HOME: folder.name,
  USERPROFILE: folder.name,
  GIT_CONFIG_NOSYSTEM: '1',
  FORCE_COLOR: chalk.level > 0 ? '1' : '0',
};
const login = (test) => `export function mayEnter(user) {\n  if (${test}) return true;\n}\n`;

setUp();
say('The reviewer here is no model. It is a small rule-based program that reads the change.');

say('An agent commits a login check with a bug in it.');
write('src/login.js', login("user.role = 'admin'"));
commit('Add a login check');
show(1, 'git', 'push');

say('The review of that commit finds the bug.');
show(1, 'npx', 'ship-gate', 'review', '--commit', 'HEAD');

say('The agent commits a fix, and the next round approves.');
write('src/login.js', login("user.role === 'admin'"));
commit('Compare the role');
show(0, 'npx', 'ship-gate', 'review', '--commit', 'HEAD');

say('Other work has begun meanwhile. The approved commit can still be pushed.');
write('notes.txt', 'Next: the logout.\n');
show(0, 'git', 'push');

say('Then one more byte is added.');
appendFileSync(join(project, 'src/login.js'), '\n');
commit('Tidy up');
show(1, 'git', 'push');

if (picture) writeFileSync(picture, drawTerminal(transcript.join('\n').trim()));

function setUp() {
  write(
    '../.gitconfig',
    '[user]\nname = Demo\nemail = demo@example.com\n[init]\ndefaultBranch = main\n',
  );
  write('package.json', '{ "name": "shop", "private": true }\n');
  write('.gitignore', 'node_modules\n');
  write(
    '.ship-gate.yaml',
    'review:\n  reviewer: sample\nagents:\n  sample:\n    command: [node, ../reviewer.mjs]\n',
  );
  copyFileSync(join(checkout, 'fixtures/sample-reviewer.mjs'), join(folder.name, 'reviewer.mjs'));
  // As `npm link` would install this checkout.
  write(
    'node_modules/.bin/ship-gate',
    `#!/usr/bin/env node\nrequire('../ship-gate/dist/cli/ship-gate.cjs');\n`,
  );
  symlinkSync(checkout, join(project, 'node_modules/ship-gate'), 'junction');

  run(0, 'git', 'init');
  run(0, 'git', 'init', '--bare', '../origin.git');
  run(0, 'git', 'remote', 'add', 'origin', '../origin.git');
  run(0, 'npx', 'ship-gate', 'init');
  commit('Start the shop', '.');
  // The story starts with this much already shipped.
  run(0, 'git', 'push', '--no-verify', '--set-upstream', 'origin', 'main');
}

function write(name, text) {
  mkdirSync(dirname(join(project, name)), { recursive: true });
  writeFileSync(join(project, name), text);
}

function commit(message, path = 'src') {
  run(0, 'git', 'add', path);
  run(0, 'git', 'commit', '--message', message);
}

/** Runs a command, and ends the demo unless it exits as the story says. */
function run(exitCode, ...words) {
  const bin = join(project, 'node_modules/.bin/ship-gate');
  const [program, ...args] =
    words[0] === 'npx' ? [process.execPath, bin, ...words.slice(2)] : words;
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: project,
    env,
    encoding: 'utf8',
  });
  if (status === exitCode) return `${stdout}${stderr}`.trimEnd();
  console.error(
    `${words.join(' ')} exited with ${status}, and not ${exitCode}:\n${stdout}${stderr}`,
  );
  process.exit(1);
}

function show(exitCode, ...words) {
  print(`${chalk.cyan('$')} ${chalk.bold(words.map(quote).join(' '))}`);
  print(run(exitCode, ...words));
}

function say(text) {
  print(`\n${chalk.dim(`# ${text}`)}`);
}

function print(text) {
  transcript.push(text);
  console.log(text);
}

const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { homedir } = require('node:os');
const { join, resolve } = require('node:path');

// An agent lets the command run when its hook times out, so all of this ends well before that.
const DEADLINE = Date.now() + 60_000;
const MAX_FOLDERS = 16;
const FOLDER_ARGUMENT =
  /(?:cd|pushd|-C|--git-dir|GIT_DIR)[\s=]+(?:"([^"]*)"|'([^']*)'|([^\s;&|)"']+))/g;

const NOT_FOUND = `✖ Ship gate refused this command: it may skip the pre-push hook, and no working ship-gate is here to tell.
  Install this project's packages (npm install), or ask the user to run: ship-gate init
`;

/** Why the event's command must not run, or undefined if it may. */
exports.askShipGate = ({ input, cwd, command, suspicion }) => {
  const folders = foldersIn(command, cwd);
  for (const [program, ...args] of installations(folders)) {
    const { status, stderr } = start(program, [...args, 'hook', 'agent'], { input });
    if (status === 0) return undefined;
    if (status === 2) return stderr;
  }
  return suspicion === 'names-bypass' && folders.some(hasConfig) ? NOT_FOUND : undefined;
};

/** Where the push may be. These only help to find the program. */
function foldersIn(command, cwd) {
  const named = [...command.matchAll(FOLDER_ARGUMENT)].map(([, ...forms]) =>
    resolve(cwd, forms.join('').replace(/^(~|\$HOME)(?=\/|$)/, homedir)),
  );
  return [...new Set([cwd, ...named])].filter(existsSync).slice(0, MAX_FOLDERS);
}

/**
 * A hook runs with no sandbox and no permission prompt. So this never starts what merely lies in a
 * `node_modules`, which anyone can commit: only what is on PATH, or what `init` noted in the clone.
 */
function* installations(folders) {
  yield ['ship-gate'];
  for (const folder of folders) {
    const noted = git(folder, 'config', '--local', 'ship-gate.program');
    if (!noted) continue;
    // A new linked worktree has no node_modules, but the main one has.
    const main = resolve(folder, git(folder, 'rev-parse', '--git-common-dir'), '..');
    const programs = [rootOf(folder), main].map((root) => resolve(root, noted));
    for (const program of new Set(programs.filter(existsSync))) yield [process.execPath, program];
  }
}

function hasConfig(folder) {
  return existsSync(join(rootOf(folder), '.ship-gate.yaml'));
}

function rootOf(folder) {
  return git(folder, 'rev-parse', '--show-toplevel') || folder;
}

function git(folder, ...args) {
  // A commit can hold a whole bare repository, with a config of its own.
  const { stdout } = start('git', ['-c', 'safe.bareRepository=explicit', '-C', folder, ...args]);
  return stdout?.trimEnd() ?? '';
}

function start(program, args, options) {
  const timeout = Math.max(DEADLINE - Date.now(), 500);
  return spawnSync(program, args, { ...options, encoding: 'utf8', timeout, killSignal: 'SIGKILL' });
}

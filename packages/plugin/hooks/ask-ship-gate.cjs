const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { homedir } = require('node:os');
const { join, resolve } = require('node:path');

// An agent lets the command run when its hook times out, so all of this ends well before that.
const DEADLINE = Date.now() + 60_000;
const MAX_FOLDERS = 16;
const FOLDER_ARGUMENT = /(?:cd|pushd|-C)\s+(?:"([^"]*)"|'([^']*)'|([^\s;&|)"']+))/g;
// The script that `init` installs. Git starts it, since Windows may have no `sh` on PATH.
const START =
  'alias.ship-gate-start=!sh "$(git rev-parse --git-common-dir)/hooks/start-ship-gate.sh"';

const NOT_FOUND = `✖ Ship gate refused this command: it may skip the pre-push hook, and no working ship-gate is here to tell.
  Install this project's packages (npm install), or ask the user to run: ship-gate init
`;

/**
 * Why the event's command must not run, or undefined if it may. A hook runs with no sandbox and no
 * permission prompt, so this starts a project's ship-gate only in a clone where `init` has run.
 *
 * @param {{ input: string, cwd: string, command: string }} event
 */
exports.askShipGate = ({ input, cwd, command }) => {
  const folders = foldersIn(command, cwd);
  const starts = [
    ['ship-gate'],
    ...folders.map((folder) => [...git(folder), '-c', START, 'ship-gate-start']),
  ];
  for (const words of starts) {
    const { status, stderr } = start([...words, 'hook', 'agent'], input);
    if (status === 0) return undefined;
    // Some shells also exit with 2, for a script that is not there.
    if (status === 2 && stderr.includes('✖')) return stderr;
  }
  return folders.some(hasConfig) ? NOT_FOUND : undefined;
};

/**
 * Where the push may be. These only help to find the program.
 *
 * @param {string} command
 * @param {string} cwd
 */
function foldersIn(command, cwd) {
  const named = [...command.matchAll(FOLDER_ARGUMENT)].map(([, ...forms]) => {
    const path = forms.join('').replace(/^(~|\$HOME)(?=\/|$)/, homedir);
    // Git Bash writes C:\src as /c/src.
    return resolve(
      cwd,
      process.platform === 'win32' ? path.replace(/^\/([a-z])\//i, '$1:/') : path,
    );
  });
  return [...new Set([resolve(cwd), ...named])].filter(existsSync).slice(0, MAX_FOLDERS);
}

/** @param {string} folder */
function hasConfig(folder) {
  const root = start([...git(folder), 'rev-parse', '--show-toplevel']).stdout?.trimEnd();
  return existsSync(join(root || folder, '.ship-gate.yaml'));
}

/** @param {string} folder */
function git(folder) {
  // A commit can hold a whole bare repository, with a config of its own.
  return ['git', '-c', 'safe.bareRepository=explicit', '-C', folder];
}

/**
 * Windows looks for a program in `cwd` first, so that is the plugin's folder and not the project's.
 *
 * @param {string[]} words
 * @param {string} [input]
 */
function start([program = '', ...args], input) {
  const timeout = Math.max(DEADLINE - Date.now(), 500);
  return spawnSync(program, args, {
    cwd: __dirname,
    input,
    encoding: 'utf8',
    timeout,
    killSignal: 'SIGKILL',
  });
}

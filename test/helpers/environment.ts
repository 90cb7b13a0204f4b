import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

const ALLOWED = ['SystemRoot', 'ComSpec', 'PATHEXT'];
const AGENT = /^(codex|claude|gemini)(\.|$)/i;

const madeByTests = [];

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  return removeAfterTest(realpathSync(mkdtempSync(join(tmpdir(), 'ship-gate-test-'))));
}

function removeAfterTest(folder) {
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  madeByTests.push(folder);
  return folder;
}

/**
 * Runs a costly set-up once in a test file for each list of arguments. A later test gets its
 * scratch folders back as the set-up left them, at the same paths, and its `env` too. Nothing else
 * is put back, so the set-up must not start a server or stub a variable.
 */
export function setUpOnce(setUp) {
  const kept = new Map();

  function keep(args) {
    const start = madeByTests.length;
    const made = setUp(...args);
    const folders = madeByTests.slice(start);
    const shelf = mkdtempSync(join(tmpdir(), 'set-up-'));
    execFileSync('cp', ['-a', ...folders, shelf]);
    kept.set(JSON.stringify(args), { made, env: { ...made.env }, folders, shelf });
    return made;
  }

  return (...args) => {
    const { made, env, folders, shelf } = kept.get(JSON.stringify(args)) ?? {};
    if (!made) return keep(args);
    // A test that asks twice needs two.
    if (folders.some(existsSync)) return setUp(...args);
    const copies = folders.map((folder) => join(shelf, basename(removeAfterTest(folder))));
    execFileSync('cp', ['-a', ...copies, dirname(folders[0])]);
    for (const name of Object.keys(made.env)) delete made.env[name];
    Object.assign(made.env, env);
    return made;
  };
}

/** The only variables that a child of a test sees, around a fresh HOME inside `folder`. */
export function freshEnvironment(folder) {
  const home = join(folder, 'home');
  const temporary = join(folder, 'tmp');
  mkdirSync(home, { recursive: true });
  mkdirSync(temporary, { recursive: true });
  writeFileSync(
    join(home, '.gitconfig'),
    '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n',
  );
  return {
    ...Object.fromEntries(
      ALLOWED.filter((name) => name in process.env).map((name) => [name, process.env[name]]),
    ),
    PATH: pathWithoutAgents(folder),
    HOME: home,
    USERPROFILE: home,
    TMPDIR: temporary,
    TEMP: temporary,
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
  };
}

/** No test may start this machine's own agent. A folder that has one gives way to links to the rest. */
function pathWithoutAgents(scratch) {
  const folders = process.env.PATH.split(delimiter).map((folder) => {
    const names = existsSync(`${folder}/.`) ? readdirSync(folder) : [];
    if (!names.some((name) => AGENT.test(name))) return folder;
    const links = mkdtempSync(join(scratch, 'path-'));
    for (const name of names.filter((each) => !AGENT.test(each))) {
      symlinkSync(resolve(folder, name), join(links, name));
    }
    return links;
  });
  return folders.join(delimiter);
}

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
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

const ALLOWED = ['SystemRoot', 'ComSpec', 'PATHEXT'];
const AGENT = /^(codex|claude|gemini)(\.|$)/i;

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ship-gate-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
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

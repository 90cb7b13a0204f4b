import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** False for a zombie too: in a container, nothing may ever collect an orphan. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** The command lines of all that still runs with this HOME, and so was started by one test. */
export function processesOf(home) {
  const list = (flags) => {
    const options = { encoding: 'utf8', maxBuffer: 2 ** 28 };
    const lines = execFileSync('ps', [flags, '-o', 'pid=,command='], options).matchAll(
      /^ *(\d+) (.*)/gm,
    );
    return [...lines].map(([, pid, text]) => ({ pid, text }));
  };
  // With `e`, ps puts a process's variables after its command line.
  const own = list('axeww').filter(({ text }) => `${text} `.includes(` HOME=${home} `));
  return list('axww').flatMap(({ pid, text }) =>
    own.some((each) => each.pid === pid) ? text.trim() : [],
  );
}

import { readdirSync, readFileSync } from 'node:fs';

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
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const read = (name) => readFileSync(`/proc/${pid}/${name}`, 'utf8').split('\0');
      return read('environ').includes(`HOME=${home}`) ? [read('cmdline').join(' ').trim()] : [];
    } catch {
      return [];
    }
  });
}

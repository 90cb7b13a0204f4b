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

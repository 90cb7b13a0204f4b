import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { childEnvironment } from '@ship-gate/core';
import pidtree from 'pidtree';

const GRACE_SECONDS = 2;
const POLL_MS = 20;

/** Where this holds, a child leads its own process group, so that one signal reaches all of it. */
export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Asks a process and all that it started to end, and kills what is left after a moment. */
export async function endTree(pid: number): Promise<void> {
  if (!HAS_PROCESS_GROUPS) {
    const { execa } = await import('execa');
    // By its bare name, a taskkill.cmd in the repository would be started.
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/taskkill.exe');
    await execa(taskkill, ['/pid', String(pid), '/t', '/f'], { reject: false });
    return;
  }
  // Agents start each shell command in a group of its own, so the one group is not enough.
  const descendants = await pidtree(pid).catch(() => []);
  const targets = [-pid, ...descendants.flatMap((child) => [-child, child])];
  let left = targets.filter((target) => send(target, 'SIGTERM'));
  const deadline = performance.now() + GRACE_SECONDS * 1000;
  while (left.length > 0 && performance.now() < deadline) {
    await sleep(POLL_MS);
    left = left.filter((target) => send(target, 0));
  }
  for (const target of left) send(target, 'SIGKILL');
}

// It reads a process id, and then waits for the line that releases it. If we die, by any signal,
// the pipe closes instead, and it ends that process group.
const WATCHDOG = `read -r pid || exit; read -r released && exit
kill -s TERM -- "-$pid" && sleep ${GRACE_SECONDS} && kill -s KILL -- "-$pid"`;

interface Watchdog {
  guard: (pid: number) => void;
  release: () => void;
}

/**
 * Ends a process group if our own process dies first, SIGKILL included: no agent may work on
 * with no deadline and nobody to record it. Windows ends our children with us by itself.
 */
export async function startWatchdog(): Promise<Watchdog | undefined> {
  if (!HAS_PROCESS_GROUPS) return undefined;
  const { execa } = await import('execa');
  const { stdin } = execa('/bin/sh', ['-c', WATCHDOG], {
    cwd: '/',
    env: childEnvironment(),
    extendEnv: false,
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    reject: false,
  });
  let isGuarding = false;
  return {
    guard(pid) {
      isGuarding = true;
      stdin.write(`${pid}\n`);
    },
    release: () => stdin.end(isGuarding ? '\n' : ''),
  };
}

function send(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

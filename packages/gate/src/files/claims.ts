// Who holds a lock. The review package takes locks, and the gate only reads them.
import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { privateFolder } from './write.ts';

export interface LockClaim {
  pid: number;
  file: string;
  claimedAt: number;
}

/** The lock of the rounds on a branch. With no branch, `key` is the commit, else the git folder. */
export function reviewLock(repository: Repository, key: string): string {
  return privateFolder(repository, 'locks', hash('sha256', key).slice(0, 16));
}

export function listClaims(folder: string): LockClaim[] {
  return (existsSync(folder) ? readdirSync(folder) : []).map((name) => {
    const file = join(folder, name);
    const claimedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return { pid: Number.parseInt(name, 10), file, claimedAt };
  });
}

export function isAlive({ pid, claimedAt }: LockClaim): boolean {
  // After a reboot, the same pid belongs to some other process.
  if (!(pid > 0) || claimedAt < Date.now() - (uptime() + 60) * 1000) return false;
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

// In a container with no init process, a killed process stays a zombie, and keeps its pid.
function isZombie(pid: number): boolean {
  return process.platform === 'linux' && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
}

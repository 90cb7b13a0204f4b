import { randomInt, randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, ShipGateError } from '@ship-gate/core';
import { fileError, isAlive, type LockClaim, listClaims } from '@ship-gate/gate/files';

const ATTEMPTS = 4;

/**
 * Runs `work` while no other process holds the lock `folder`, or throws `busy`.
 *
 * Each contender files a claim and then looks for others, so two can never both win. A claim dies
 * with its process: unlike a lock that goes stale by age, this one is free at once after a crash,
 * and is not lost while a laptop sleeps through a long job.
 *
 * `work` can `share` the lock with a child. After a crash, it is then held until that has ended too.
 */
export async function withLock<Value>(
  folder: string,
  what: string,
  work: (share: (pid: number) => void) => Promise<Value>,
): Promise<Value> {
  const claims = [await acquire(folder, what)];
  try {
    return await work((pid) => {
      const claim = join(folder, `${pid}-${randomUUID()}`);
      claims.push(claim);
      writeFileSync(claim, '');
    });
  } finally {
    for (const claim of claims) rmSync(claim, { force: true });
  }
}

/** Runs `work` under the first of the locks `prefix-0`, `prefix-1` and so on that is free. */
export async function withFreeLock<Value>(
  prefix: string,
  work: (number: number) => Promise<Value>,
): Promise<Value> {
  for (let number = 0; ; number++) {
    let isHeld = false;
    try {
      return await withLock(`${prefix}-${number}`, 'round', () => {
        isHeld = true;
        return work(number);
      });
    } catch (error) {
      if (isHeld || !hasCode(error, 'busy')) throw error;
    }
  }
}

/** The live claims on a lock. Dead ones are removed. */
export function lockHolders(folder: string): LockClaim[] {
  return listClaims(folder).filter((claim) => {
    if (isAlive(claim)) return true;
    rmSync(claim.file, { force: true });
    return false;
  });
}

async function acquire(folder: string, what: string): Promise<string> {
  const claim = join(folder, `${process.pid}-${randomUUID()}`);
  for (let attempt = 1; ; attempt++) {
    let rival: LockClaim | undefined;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(claim, '');
      rival = lockHolders(folder).find(({ file }) => file !== claim);
    } catch (cause) {
      throw fileError('unwritable', `Cannot write to ${folder}`, cause);
    }
    if (!rival) return claim;
    rmSync(claim);
    if (attempt === ATTEMPTS) {
      throw new ShipGateError(
        'busy',
        `Another ${what} is under way here, in process ${rival.pid}. Wait for it to end.\nIf that process is something else, delete ${rival.file}`,
      );
    }
    // Two that came at the same instant both step back. One of them returns first.
    await sleep(randomInt(5, 50));
  }
}

// A command and all that it started. A shell script ends on SIGTERM at once, and tells no child.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import pidtree from 'pidtree';

const POLL_MS = 20;

interface Family {
  send: (name: NodeJS.Signals) => void;
  /** Waits for each process that was asked to end. */
  ended: () => Promise<void>;
}

/** Whether a terminal sends it for a key. A script's background jobs ignore those. */
export function isKey(name: NodeJS.Signals): boolean {
  return name === 'SIGINT' || name === 'SIGQUIT';
}

export function familyOf(pid: number, hasOwnGroup: boolean): Family {
  const asked = new Set<number>();
  let sent = Promise.resolve();

  async function send(name: NodeJS.Signals): Promise<void> {
    // They are listed first: once their parent is gone, nothing says whose they were.
    if (!isKey(name)) for (const child of await pidtree(pid).catch(() => [])) asked.add(child);
    for (const target of [pid, ...asked]) kill(hasOwnGroup ? -target : target, name);
  }

  return {
    send(name) {
      sent = sent.then(() => send(name));
    },
    async ended() {
      await sent;
      while (asked.size > 0) {
        await sleep(POLL_MS);
        for (const child of asked) if (!kill(child, 0) || isZombie(child)) asked.delete(child);
      }
    },
  };
}

/** In a container with no init, an orphan that has ended keeps its number for good. */
function isZombie(pid: number): boolean {
  try {
    return /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

function kill(target: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, name);
  } catch {
    return false;
  }
}

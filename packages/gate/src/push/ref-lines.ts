import { ShipGateError } from '@ship-gate/core';

/** One line of what git gives a pre-push hook. */
export interface RefLine {
  /** As the user wrote it, so it can be `HEAD~1`, `(delete)`, or hold spaces. */
  localRef: string;
  localId: string;
  remoteRef: string;
  remoteId: string;
}

const OBJECT_ID = /^[0-9a-f]{40}([0-9a-f]{24})?$/;

export function parseRefLines(input: string): RefLine[] {
  return input
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '')
    .map((line) => {
      const words = line.split(' ');
      const [localId = '', remoteRef = '', remoteId = ''] = words.splice(-3);
      const localRef = words.join(' ');
      if (localRef && remoteRef && OBJECT_ID.test(localId) && OBJECT_ID.test(remoteId)) {
        return { localRef, localId, remoteRef, remoteId };
      }
      throw new ShipGateError(
        'bad-ref-line',
        `Expected "<local ref> <id> <remote ref> <id>" from git, and found "${line.slice(0, 200)}".`,
      );
    });
}

/** One line of what git gives a pre-receive hook. */
export interface Update {
  oldId: string;
  newId: string;
  ref: string;
}

export function parseUpdates(input: string): Update[] {
  const lines = input.split(/\r?\n/).filter((line) => line.trim() !== '');
  // Git starts the hook only for a push, so with no line another command must have taken them.
  return (lines.length > 0 ? lines : ['']).map((line) => {
    const [oldId = '', newId = '', ref, extra] = line.split(' ');
    if (ref && !extra && OBJECT_ID.test(oldId) && OBJECT_ID.test(newId))
      return { oldId, newId, ref };
    throw new ShipGateError(
      'bad-ref-line',
      `Expected "<old id> <new id> <ref>" from git, and found "${line.slice(0, 200)}".`,
    );
  });
}

/** Git's way to say that a ref is not there. */
export function isAbsent(id: string): boolean {
  return /^0+$/.test(id);
}

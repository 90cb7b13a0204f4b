import { constants, lstatSync, readlinkSync } from 'node:fs';
import { ShipGateError } from '../error.ts';
import { unreadable } from '../failure.ts';
import { blobId, type ObjectFormat } from '../formula.ts';
import { decodePath, displayRawPath, onDisk, parentOf, type RawPath } from '../path.ts';
import { hashFile, hashSmallFile, type Pause } from './hash-file.ts';
import type { Found } from './reading.ts';

const OPEN_FOLLOWS_LINKS = constants.O_NOFOLLOW === undefined;

/** Reads and hashes paths below `root`, never through a link. Gives a `Found` line for each. */
export function createPathReader(
  root: string,
  format: ObjectFormat,
  pause: Pause,
): (paths: readonly RawPath[]) => Promise<string> {
  const hasRealParents = parentsTest(root);

  function readQuickly(path: RawPath): Found | undefined {
    if (!hasRealParents(path)) return '-';
    const file = onDisk(root, path);
    return OPEN_FOLLOWS_LINKS && !lookAt(file)?.isFile() ? undefined : hashSmallFile(file, format);
  }

  async function readClosely(path: RawPath): Promise<Found> {
    const file = onDisk(root, path);
    const stats = lookAt(file);
    if (!stats) return '-';
    if (stats.isDirectory()) return 'd';
    if (stats.isSymbolicLink()) return `l${blobId(linkText(file), format)}`;
    if (!stats.isFile()) return 's';
    return (await hashFile(file, format, pause)) ?? Promise.reject(fileChanged(path));
  }

  return async (paths) => {
    const found: Found[] = [];
    for (const path of paths) {
      try {
        found.push(readQuickly(path) ?? (await readClosely(path)));
      } catch (error) {
        throw error instanceof ShipGateError ? error : unreadable(decodePath(path), error);
      }
    }
    return found.join('\n');
  };
}

/** Whether all of a path's parents are folders, and none is a link to one. */
function parentsTest(root: string): (path: RawPath) => boolean {
  const known = new Map([['', true]]);
  // Paths come in order, so most share their folder with the one before.
  let last = { prefix: '', isReal: true };

  function isRealFolder(path: RawPath): boolean {
    const isReal =
      known.get(path) ??
      (isRealFolder(parentOf(path)) && lookAt(onDisk(root, path))?.isDirectory() === true);
    known.set(path, isReal);
    return isReal;
  }

  return (path) => {
    const { length } = last.prefix;
    if (path.includes('/', length) || path.slice(0, length) !== last.prefix) {
      const folder = parentOf(path);
      last = { prefix: folder && `${folder}/`, isReal: isRealFolder(folder) };
    }
    return last.isReal;
  };
}

function lookAt(file: string | Buffer) {
  return lstatSync(file, { throwIfNoEntry: false });
}

function linkText(file: string | Buffer): Buffer {
  if (process.platform !== 'win32') return readlinkSync(file, 'buffer');
  return Buffer.from(readlinkSync(file).replaceAll('\\', '/'));
}

function fileChanged(path: RawPath): ShipGateError {
  return new ShipGateError(
    'file-changed',
    `${displayRawPath(path)} changed while it was read. Try again once nothing writes to it.`,
  );
}

export function specialFile(path: RawPath): ShipGateError {
  return new ShipGateError(
    'special-file',
    `${displayRawPath(path)} is tracked, but is now a pipe, socket or device. Remove or restore it.`,
  );
}

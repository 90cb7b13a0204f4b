import { closeSync, constants, fstatSync, lstatSync, openSync, readlinkSync } from 'node:fs';
import type { Mode } from '../entry.ts';
import { ShipGateError } from '../error.ts';
import { isMissing, unreadable } from '../failure.ts';
import { blobId, type ObjectFormat } from '../formula.ts';
import { decodePath, displayRawPath, onDisk, parentOf, type RawPath } from '../path.ts';
import { hashLargeFile, hashSmallFile, type Pause } from './hash-file.ts';

/** What is at a path now. It is text, because threads exchange that far faster than objects. */
export type Found = `${Mode} ${string}` | 'folder' | 'missing';

// Without O_NONBLOCK, opening a FIFO would wait for a writer.
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
const OPEN_FOLLOWS_LINKS = constants.O_NOFOLLOW === undefined;

/** Reads and hashes paths below `root`, never through a link. Gives a `Found` line for each. */
export function createPathReader(
  root: string,
  format: ObjectFormat,
  pause: Pause,
): (paths: readonly RawPath[]) => Promise<string> {
  const folders = new Map([['', true]]);

  function isRealFolder(path: RawPath): boolean {
    let isReal = folders.get(path);
    if (isReal === undefined) {
      isReal = isRealFolder(parentOf(path)) && lookAt(onDisk(root, path))?.isDirectory() === true;
      folders.set(path, isReal);
    }
    return isReal;
  }

  function readPath(path: RawPath): Found | Promise<Found> {
    if (!isRealFolder(parentOf(path))) return 'missing';
    const file = onDisk(root, path);
    if (OPEN_FOLLOWS_LINKS && !lookAt(file)?.isFile()) return readOther(path);
    let fd: number;
    try {
      // Nearly every path is a regular file, so open first and ask only if that fails.
      fd = openSync(file, OPEN_FLAGS);
    } catch (error) {
      return readOther(path, error);
    }
    let isHandedOver = false;
    try {
      const stats = fstatSync(fd);
      if (!stats.isFile()) return readOther(path);
      const mode = stats.mode & constants.S_IXUSR ? '100755' : '100644';
      const id = hashSmallFile(fd, stats.size, format);
      if (id) return `${mode} ${id}`;
      isHandedOver = true;
      return hashLargeFile(fd, stats, format, pause)
        .finally(() => closeSync(fd))
        .then<Found>((id) => (id ? `${mode} ${id}` : Promise.reject(fileChanged(path))));
    } finally {
      if (!isHandedOver) closeSync(fd);
    }
  }

  function readOther(path: RawPath, openError?: unknown): Found {
    const file = onDisk(root, path);
    const stats = lookAt(file);
    if (!stats) return 'missing';
    if (stats.isDirectory()) return 'folder';
    if (stats.isSymbolicLink()) return `120000 ${blobId(linkText(file), format)}`;
    if (!stats.isFile()) throw specialFile(path);
    throw openError && !isMissing(openError) ? openError : fileChanged(path);
  }

  return async (paths) => {
    const found: Found[] = [];
    for (const path of paths) {
      try {
        const result = readPath(path);
        found.push(result instanceof Promise ? await result : result);
      } catch (error) {
        throw error instanceof ShipGateError ? error : unreadable(decodePath(path), error);
      }
    }
    return found.join('\n');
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

function specialFile(path: RawPath): ShipGateError {
  return new ShipGateError(
    'special-file',
    `${displayRawPath(path)} is tracked, but is now a pipe, socket or device. Remove or restore it.`,
  );
}

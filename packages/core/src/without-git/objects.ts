import fs from 'node:fs';
import { join } from 'node:path';
import { readObject } from 'isomorphic-git';
import type { RawEntry } from '../entry.ts';
import { needsGit, throwIfAborted } from '../failure.ts';
import type { RawPath } from '../path.ts';

const TREE_LINE = /(\d+) ([^\0]+)\0(.{20})/gsy;

interface GitObject {
  type: string;
  bytes: Buffer;
}

export interface Objects {
  /** Undefined if the repository has no such object. */
  find(id: string): Promise<GitObject | undefined>;
  read(id: string, type: 'blob' | 'tree' | 'commit'): Promise<Buffer>;
  /** The entries of a tree, with their names put after `prefix`. */
  readTree(id: string, prefix: RawPath): Promise<RawEntry[]>;
}

/** A repository's loose and packed objects. */
export function openObjects(commonDir: string, signal?: AbortSignal): Objects {
  const cache = {};

  async function find(oid: string): Promise<GitObject | undefined> {
    throwIfAborted(signal);
    try {
      const { type, object } = await readObject({
        fs,
        gitdir: commonDir,
        oid,
        format: 'content',
        cache,
      });
      return { type, bytes: Buffer.from(object as Uint8Array) };
    } catch (cause) {
      if (!isNotFound(cause)) throw needsGit(`Reading object ${oid}`, cause);
      if (!fs.existsSync(join(commonDir, 'objects', 'info', 'alternates'))) return undefined;
      throw needsGit('A repository that borrows objects (alternates)');
    }
  }

  async function read(id: string, type: string): Promise<Buffer> {
    const object = await find(id);
    if (object?.type !== type) throw needsGit(`Finding the ${type} ${id}`);
    return object.bytes;
  }

  // isomorphic-git's own parser decodes names as UTF-8, and sorts them in its own order.
  async function readTree(id: string, prefix: RawPath): Promise<RawEntry[]> {
    const lines = (await read(id, 'tree')).toString('latin1').matchAll(TREE_LINE);
    return Array.from(lines, ([, mode = '', name, binaryId = '']) => ({
      path: prefix + name,
      mode: canonicalMode(Number.parseInt(mode, 8)),
      id: Buffer.from(binaryId, 'latin1').toString('hex'),
    }));
  }

  return { find, read, readTree };
}

export function isNotFound(error: unknown): boolean {
  return (error as { code?: string }).code === 'NotFoundError';
}

/** Early versions of git stored modes such as 100664. */
function canonicalMode(mode: number): RawEntry['mode'] {
  const { S_IFMT, S_IFREG, S_IFLNK, S_IFDIR } = fs.constants;
  const type = mode & S_IFMT;
  if (type === S_IFREG) return mode & 0o100 ? '100755' : '100644';
  if (type === S_IFLNK) return '120000';
  return type === S_IFDIR ? '40000' : '160000';
}

import fs from 'node:fs';
import { join } from 'node:path';
import { readObject } from 'isomorphic-git';
import { needsGit, throwIfAborted } from '../failure.ts';
import type { GitObject } from '../git/objects.ts';

export interface Objects {
  /** Undefined if the repository has no such object. */
  find(id: string): Promise<GitObject | undefined>;
  read(id: string, type: 'blob' | 'tree' | 'commit'): Promise<Buffer>;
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
      return { id: oid, type, bytes: Buffer.from(object as Uint8Array) };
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

  return { find, read };
}

export function isNotFound(error: unknown): boolean {
  return (error as { code?: string }).code === 'NotFoundError';
}

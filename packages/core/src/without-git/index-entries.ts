import fs from 'node:fs';
import { join } from 'node:path';
import { GitIndexManager } from 'isomorphic-git/managers';
import { FileSystem } from 'isomorphic-git/models';
import { byPath, type RawEntry } from '../entry.ts';
import { needsGit } from '../failure.ts';
import { readOptional } from '../git-folder.ts';
import { displayPath, encodePath } from '../path.ts';

const OUR_STAGE = 2;

interface IndexEntry {
  path: string;
  mode: number;
  oid: string;
  flags: { skipWorktree?: boolean };
  stages: (IndexEntry | undefined)[];
}

/** The index's entries. Each form that isomorphic-git would silently misread is refused. */
export async function readIndex(gitDir: string): Promise<RawEntry[]> {
  const file = join(gitDir, 'index');
  const bytes = readOptional(file);
  if (!bytes) return [];
  if (bytes.toString('latin1', 0, 8) === 'DIRC\0\0\0\x04') throw needsGit('A version 4 index');
  if (isSplit(gitDir, bytes)) throw needsGit('A split index');
  const entries: IndexEntry[] = await GitIndexManager.acquire(
    { fs: new FileSystem(fs), gitdir: gitDir, cache: {} },
    (index) => index.entries,
  ).catch((cause: { data?: { message?: string } }) => {
    // isomorphic-git wraps the cause in a request for a bug report.
    throw needsGit(`Reading ${displayPath(file)}`, cause.data?.message ?? cause);
  });
  return entries.map((entry) => toEntry(entry.stages[OUR_STAGE] ?? entry)).sort(byPath);
}

/** A split index names its other half by a hash. Old halves may lie around, unnamed. */
function isSplit(gitDir: string, index: Buffer): boolean {
  return fs.readdirSync(gitDir).some((name) => {
    const hash = /^sharedindex\.([0-9a-f]+)$/.exec(name)?.[1];
    return hash !== undefined && index.includes(hash, 0, 'hex');
  });
}

function toEntry({ path, mode, oid, flags }: IndexEntry): RawEntry {
  if (path.endsWith('/')) throw needsGit('A sparse index');
  if (path.includes('\ufffd')) throw needsGit(`The name ${displayPath(path)}, which is not UTF-8,`);
  const entry = { path: encodePath(path), mode: mode.toString(8) as RawEntry['mode'], id: oid };
  return { ...entry, isSparse: flags.skipWorktree };
}

import fs from 'node:fs';
import { join } from 'node:path';
import { expandOid, resolveRef } from 'isomorphic-git';
import { needsGit } from '../failure.ts';
import { readHead, readLine } from '../git-folder.ts';
import type { Location } from '../reader.ts';
import { isNotFound, type Objects } from './objects.ts';

/** A ref or an id, then any number of `~N`, `^N` and `^{commit}`. */
const REVISION = /^([^~^:{]*)((?:[~^]\d*|\^\{(?:commit)?\})*)$/;
/** Whole or short, by itself or at the end of what `git describe` prints. */
const ID = /^(?:.+-g)?([0-9a-fA-F]{4,40})$/;
const STEP = /([~^])(?!\{)(\d*)/g;

/** The part of git's revision syntax that needs no reflog and no search. */
export async function resolveCommit(
  location: Location,
  objects: Objects,
  revision: string,
): Promise<string | undefined> {
  const [, name, steps = ''] = REVISION.exec(revision) ?? [];
  if (name === undefined) throw needsGit(`The revision ${JSON.stringify(revision)}`);
  let commit = await peel(objects, await resolveName(location, name === '@' ? 'HEAD' : name));
  for (const [, kind, digits] of steps.matchAll(STEP)) {
    const count = Number(digits || 1);
    const [generations, parent] = kind === '~' ? [count, 1] : [Math.min(count, 1), count];
    for (let step = 0; commit && step < generations; step++) {
      const parents = headers(await objects.read(commit, 'commit'), 'parent');
      commit = await peel(objects, parents[parent - 1]);
    }
  }
  return commit;
}

/** The ids on the header lines of a commit or tag that begin with `field`. */
export function headers(object: Buffer, field: 'tree' | 'parent' | 'object'): string[] {
  const lines = object.toString('latin1', 0, object.indexOf('\n\n')).split('\n');
  return lines
    .filter((line) => line.startsWith(`${field} `))
    .map((line) => line.slice(field.length + 1));
}

async function resolveName({ gitDir, commonDir }: Location, name: string) {
  if (name === '' || /\.\.|[\p{Cc}\\]/u.test(name)) return undefined;
  // HEAD, MERGE_HEAD and the like belong to one worktree. All other refs are shared.
  const own = /^[A-Z_]+HEAD$/.test(name) ? readLine(join(gitDir, name)) : undefined;
  const ref = (name === 'HEAD' ? readHead(gitDir) : own)?.replace(/\t.*/s, '') ?? name;
  const store = { fs, gitdir: commonDir };
  const unlessMissing = (cause: unknown) => {
    if (!isNotFound(cause)) throw needsGit(`The revision ${JSON.stringify(name)}`, cause);
    return undefined;
  };
  const id = await resolveRef({ ...store, ref }).catch(unlessMissing);
  const digits = ID.exec(ref)?.[1]?.toLowerCase();
  if (id || !digits) return id;
  return expandOid({ ...store, oid: digits }).catch(unlessMissing);
}

async function peel(objects: Objects, id: string | undefined): Promise<string | undefined> {
  const object = id === undefined ? undefined : await objects.find(id);
  if (object?.type === 'tag') return peel(objects, headers(object.bytes, 'object')[0]);
  return object?.type === 'commit' ? id : undefined;
}

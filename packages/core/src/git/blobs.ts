import { delimiter } from 'node:path';
import { ShipGateError } from '../error.ts';
import { type FindObject, objectsOf } from './objects.ts';
import { git, type Where } from './run.ts';

/** Where git is to look for objects, beside its own store. */
export function alternates(folders: readonly string[]): Record<string, string> {
  return { GIT_ALTERNATE_OBJECT_DIRECTORIES: folders.map(quoteFolder).join(delimiter) };
}

/** Unquoted, a colon or a line break in the path would end it. */
export function quoteFolder(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

/** The size of each object that is at hand. A partial clone lacks some. */
export async function objectSizes(
  where: Where,
  ids: readonly string[],
  folders: readonly string[] = [],
): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const options = { input: `${ids.join('\n')}\n`, env: alternates(folders) };
  const output = await git(where, ['cat-file', '--batch-check', '--buffer'], options);
  const lines = output.toString().matchAll(/^(\w+) \w+ (\d+)$/gm);
  return new Map(Array.from(lines, ([, id = '', size]) => [id, Number(size)]));
}

/** The bytes of each object, in the order asked for. */
export function readObjects(
  where: Where,
  ids: readonly string[],
  folders: readonly string[] = [],
): Promise<Buffer[]> {
  return objectsOf(where, alternates(folders))((find) => readAll(find, ids));
}

export function readAll(find: FindObject, ids: readonly string[]): Promise<Buffer[]> {
  return Promise.all(ids.map((id) => requireObject(find, id)));
}

export async function requireObject(find: FindObject, id: string): Promise<Buffer> {
  const object = await find(id);
  if (!object) throw missingObject(id);
  return object.bytes;
}

export function missingObject(id: string): ShipGateError {
  return new ShipGateError('missing-object', `The repository lacks the object ${id}.`);
}

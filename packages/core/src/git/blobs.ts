import { delimiter } from 'node:path';
import { ShipGateError } from '../error.ts';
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
  const output = (await catFile(where, '--batch-check', ids, folders)).toString();
  const lines = output.matchAll(/^(\w+) \w+ (\d+)$/gm);
  return new Map(Array.from(lines, ([, id = '', size]) => [id, Number(size)]));
}

/** The bytes of each object, in the order asked for. */
export async function readObjects(
  where: Where,
  ids: readonly string[],
  folders: readonly string[] = [],
): Promise<Buffer[]> {
  // Each is `ID TYPE SIZE`, a line break, the bytes, and another line break.
  const output = await catFile(where, '--batch', ids, folders);
  let next = 0;
  return ids.map((id) => {
    const start = output.indexOf('\n', next) + 1;
    const [, , size] = output.toString('latin1', next, start).split(' ');
    if (size === undefined) throw missingObject(id);
    next = start + Number(size) + 1;
    return output.subarray(start, next - 1);
  });
}

export function missingObject(id: string): ShipGateError {
  return new ShipGateError('missing-object', `The repository lacks the object ${id}.`);
}

async function catFile(
  where: Where,
  mode: string,
  ids: readonly string[],
  folders: readonly string[],
): Promise<Buffer> {
  if (ids.length === 0) return Buffer.alloc(0);
  const input = `${ids.join('\n')}\n`;
  return git(where, ['cat-file', mode, '--buffer'], { input, env: alternates(folders) });
}

// The project's files that deny reads. A change can neither blind its reviewer nor lift a denial.
import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { readText } from '@ship-gate/gate/files';
import type * as v from 'valibot';
import type { Place } from './adapter.ts';
import { isFile, parseSettings, readSettings } from './settings-file.ts';
import { holds, isTracked, isUsersOwn } from './surroundings.ts';

/**
 * A file's text as it was before the change, and as it is on disk if the user keeps it out of git.
 */
export async function projectTexts(place: Place, path: string): Promise<string[]> {
  const { root, checkout = root, readBeforeChange } = place;
  const file = join(checkout, path);
  const onDisk = (): string[] => (isFile(file) ? [readText(file) ?? ''] : []);
  if (!readBeforeChange || !holds(checkout, file)) return onDisk();
  const name = relative(checkout, file).replaceAll(sep, '/');
  const isOwn = existsSync(join(root, name))
    ? await isUsersOwn(checkout, name)
    : !(await isTracked(checkout, name));
  const before = await readBeforeChange(name);
  return [...(before === undefined ? [] : [before]), ...(isOwn ? onDisk() : [])];
}

/** Those versions of a settings file, weakest first. */
export async function projectSettings<Schema extends v.GenericSchema>(
  place: Place,
  path: string,
  schema: Schema,
  parseText?: (text: string) => unknown,
): Promise<v.InferOutput<Schema>[]> {
  const file = join(place.checkout ?? place.root, path);
  return (await projectTexts(place, path)).map((text) => {
    try {
      return parseSettings(file, text, schema, parseText);
    } catch {
      // Otherwise the change that mends a broken file could not be reviewed.
      return readSettings(file, schema, parseText);
    }
  });
}

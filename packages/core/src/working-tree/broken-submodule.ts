import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ShipGateError } from '../error.ts';
import { makeFix } from '../fix.ts';
import { findGitFolders, passesForRepository } from '../git-folder.ts';
import { decodePath, displayPath, displayRawPath, onDisk, type RawPath } from '../path.ts';
import type { Repository } from '../repository.ts';

/** Each way out moves or deletes the user's files, so a person runs it. */
export function broken(problem: string, ...steps: string[][]): ShipGateError {
  const fix = steps.length > 0 ? makeFix(steps, { needsPerson: true }) : undefined;
  return new ShipGateError('broken-submodule', problem, { fix });
}

/** Git would list none of the files beside such a `.git`, and can name no commit for them. */
export function refuseHalfRepository(folder: string): void {
  if (findGitFolders(folder) || !passesForRepository(folder)) return;
  const dotGit = join(folder, '.git');
  throw broken(
    `${displayPath(dotGit)} has lost its objects. Restore it, or delete it to keep only the files.`,
    ['rm', '-rf', dotGit],
  );
}

/** Git never looks in the folder of a submodule that is not checked out. */
export async function refuseStrayFiles(parent: Repository, path: RawPath): Promise<void> {
  const stray = await findStray(parent, path);
  if (stray === undefined) return;
  const folder = join(parent.root, decodePath(path));
  throw broken(
    `it is not checked out, yet holds ${displayRawPath(stray)}, which git does not see. Move its files away.`,
    ['mv', folder, `${folder}.saved`],
    ['mkdir', folder],
  );
}

async function findStray(parent: Repository, folder: RawPath): Promise<RawPath | undefined> {
  const children = readdirSync(onDisk(parent.root, folder), {
    withFileTypes: true,
    encoding: 'latin1',
  }).map((type) => ({ type, path: `${folder}/${type.name}` }));
  if (children.length === 0) return undefined;
  const paths = children.map(({ path }) => path);
  const ignored = new Set(await parent.reader.listIgnored([folder, ...paths]));
  // A pattern for the submodule's whole folder says nothing about what belongs in it.
  if (ignored.has(folder)) return paths[0];
  for (const { type, path } of children) {
    if (type.name === '.git') return path;
    if (ignored.has(path)) continue;
    const stray = type.isDirectory() ? await findStray(parent, path) : path;
    if (stray !== undefined) return stray;
  }
  return undefined;
}

// The project's own files of secrets, such as an ignored `.env`. No reviewer gets them, and they
// tell which values to mask in the change.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { git, type Repository, splitPaths } from '@ship-gate/core';
import { MEGABYTE } from '@ship-gate/gate/files';
import { onDisk } from '../diff/blobs.ts';
import { asText, isBinary } from '../diff/text.ts';
import type { Side } from '../subject/subject.ts';
import type { Masks } from './masks.ts';
import { holdsPasswords, isStore } from './stores.ts';

const NOTHING = Buffer.alloc(0);
// An ignored folder is one line, so `node_modules` is not searched.
const LIST_IGNORED = [
  'ls-files',
  '-z',
  '--others',
  '--ignored',
  '--exclude-standard',
  '--directory',
];

/**
 * Teaches `masks` the files of secrets on disk, whether git tracks or ignores them. One that git
 * does not ignore counts as the change's, unless `base` has the same.
 */
export async function learnProjectSecrets(
  repository: Repository,
  { views }: Side,
  masks: Masks,
  base?: Side,
): Promise<void> {
  const listing = git(repository, LIST_IGNORED);
  const covered = views.disk.filter(({ path }) => isStore(path));
  const ignored = splitPaths(await listing).filter(isStore);
  for (const path of ignored.flatMap((path) => filesAt(repository, path))) {
    masks.learn(readSmallText(repository, path), { path }, 'user');
  }
  for (const { path, id } of covered) {
    const bytes = readSmallText(repository, path);
    if (!holdsPasswords(path, bytes)) continue;
    const isOld = base?.views.git.some((old) => old.id === id && old.path === path);
    masks.learn(bytes, { path }, isOld ? 'user' : 'change');
  }
}

/** The path itself or, for a folder such as `secrets/`, those directly in it. */
function filesAt(repository: Repository, path: string): string[] {
  if (!path.endsWith('/')) return [path];
  try {
    return readdirSync(onDisk(repository, path)).map((name) => path + name);
  } catch {
    return [];
  }
}

/** Empty for anything else. A sandbox may deny `.env`, and a commit may have a file that the disk lacks. */
function readSmallText(repository: Repository, path: string): Buffer {
  const file = onDisk(repository, path);
  try {
    const stats = statSync(file);
    const bytes = stats.isFile() && stats.size <= MEGABYTE ? readFileSync(file) : NOTHING;
    return isBinary(bytes) ? NOTHING : asText(bytes);
  } catch {
    return NOTHING;
  }
}

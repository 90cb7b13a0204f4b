import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { parentOf, type RawPath } from './path.ts';

/**
 * Whether the disk takes `A` and `a` for one name. `core.ignoreCase` cannot say: it travels with
 * a copied repository, and would then hide `A` beside a tracked `a`.
 */
export function ignoresCase(root: string): boolean {
  const [lower, upper] = [join(root, '.git'), join(root, '.GIT')];
  return existsSync(upper) && existsSync(lower) && lstatSync(upper).ino === lstatSync(lower).ino;
}

/** Git folds the case of ASCII letters alone. */
export function lowerAscii(path: RawPath): RawPath {
  return path.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/**
 * The `untracked` paths as `git add` would store them on such a disk. Where the index has `Src/a`
 * and the folder is now called `src`, a new `src/b` is staged as `Src/b`.
 */
export function inTrackedSpelling(untracked: RawPath[], tracked: RawPath[]): RawPath[] {
  if (untracked.length === 0) return untracked;
  const folders = new Map([['', '']]);
  for (const path of tracked) {
    for (let up = parentOf(path); !folders.has(lowerAscii(up)); up = parentOf(up)) {
      folders.set(lowerAscii(up), up);
    }
  }
  return untracked.map((path) => {
    let up = parentOf(path);
    while (!folders.has(lowerAscii(up))) up = parentOf(up);
    return folders.get(lowerAscii(up)) + path.slice(up.length);
  });
}

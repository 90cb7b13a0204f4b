import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Whether the disk takes `A` and `a` for one name. `core.ignoreCase` cannot say: it travels with
 * a copied repository, and would then hide `A` beside a tracked `a`.
 */
export function ignoresCase(root: string): boolean {
  const [lower, upper] = [join(root, '.git'), join(root, '.GIT')];
  return existsSync(upper) && existsSync(lower) && lstatSync(upper).ino === lstatSync(lower).ino;
}

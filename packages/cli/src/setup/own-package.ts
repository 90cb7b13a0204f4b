import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where the command lies inside the package. */
export const PROGRAM = 'dist/cli/ship-gate.cjs';

/** A file of the installed ship-gate package. This code runs from `dist/cli`. */
export function ownFile(path: string): string {
  return join(dirname(fileURLToPath(import.meta.url)), '../..', path);
}

/** A file of our own husky. Under pnpm it is not on the project's PATH. */
export function huskyFile(name: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('husky')), name);
}

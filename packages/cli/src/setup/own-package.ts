import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file of the installed ship-gate package. This code runs from `dist/cli`. */
export function ownFile(path: string): string {
  return join(dirname(fileURLToPath(import.meta.url)), '../..', path);
}

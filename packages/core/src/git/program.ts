import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/**
 * What to start for git. Given a bare name, Windows looks in the current folder first, and would
 * start a git.exe that the repository holds. So there it is a whole path, or undefined.
 */
export function gitProgram(): string | undefined {
  if (process.platform !== 'win32') return 'git';
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder.replaceAll('"', ''), 'git.exe'))
    .find((file) => isAbsolute(file) && !/node_modules\\\.bin/i.test(file) && existsSync(file));
}

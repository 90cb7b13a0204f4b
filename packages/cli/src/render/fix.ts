import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Fix } from '@ship-gate/core';
import { colour, printable } from '../terminal/text.ts';

const LOCAL_BIN = join('node_modules', '.bin', 'ship-gate');

/** Libraries write `ship-gate …`. This is that fix as it must be typed in `cwd`. */
export function runnable(fix: Fix, cwd: string): Fix {
  const command = fix.command.replace(/(?<=^|&& )ship-gate\b/g, () => invocation(resolve(cwd)));
  return { ...fix, command };
}

/** One line for a fix that is already `runnable`. */
export function renderFix({ command, needsPerson }: Fix, label = 'Run'): string {
  return `  ${needsPerson ? 'A person can run' : label}:  ${colour.bold(printable(command))}`;
}

// npx downloads what it cannot find, so it is named only where the package is installed.
function invocation(cwd: string): string {
  if (isInstalledAbove(cwd)) return 'npx ship-gate';
  const started = process.argv[1] ?? '';
  return started.endsWith(LOCAL_BIN) ? relative(cwd, started) : 'ship-gate';
}

function isInstalledAbove(folder: string): boolean {
  const parent = dirname(folder);
  return existsSync(join(folder, LOCAL_BIN)) || (parent !== folder && isInstalledAbove(parent));
}

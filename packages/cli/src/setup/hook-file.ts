import { lstatSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ShipGateError } from '@ship-gate/core';
import { contentOf, type Edit, isExecutable, withLinesAdded } from './edit.ts';
import { ownFile } from './own-package.ts';

export const SCRIPT = 'ship-gate.sh';

/** In shell words, the copy of the script that no checkout can take away. */
export const SCRIPT_IN_GIT_FOLDER = `"$(git rev-parse --git-common-dir)/hooks/${SCRIPT}"`;
export const SOURCE_SCRIPT = `. ${SCRIPT_IN_GIT_FOLDER}`;

const MARK = '# ship-gate: keep this first';
const OUR_LINES = new RegExp(`^.*${MARK}.*\r?\n?`, 'gm');

/** Sources the script that lies beside the hook. */
const BESIDE = `. "$(dirname "$0")/${SCRIPT}" ${MARK}`;
/** For a hook that many repositories share: it gates only those that have the script. */
const IF_SET_UP = `ship_gate_script=${SCRIPT_IN_GIT_FOLDER}; if [ -f "$ship_gate_script" ]; then . "$ship_gate_script"; fi ${MARK}`;

const LFS_LINES = [
  '# Git LFS cannot install its own hook where this one exists.',
  'if [ -d "$(git rev-parse --git-common-dir)/lfs/objects" ] && command -v git-lfs >/dev/null; then',
  '  # LFS takes the ref lines from stdin, so they are put back for the commands below.',
  '  refs=$(cat)',
  '  if [ -n "$refs" ]; then',
  `    printf '%s\\n' "$refs" | git lfs pre-push "$@" || exit`,
  '    exec <<REFS',
  '$refs',
  'REFS',
  '  fi',
  'fi',
];

const SHELL_SHEBANG = /^#!.*\b(ba|da|k|z)?sh\b/;
// Husky 8's second line starts the whole hook again, so ours goes after it.
const PREAMBLE = /^(#!.*\r?\n)?(\..*\/_\/husky\.sh.*\r?\n)?/;

export function scriptEdit(folder: string): Edit {
  const content = readFileSync(ownFile(`hooks/${SCRIPT}`));
  return { file: join(folder, SCRIPT), content, why: 'starts the gate', isExecutable: true };
}

/** A checkout with CRLF line ends would break every script in `folder`. */
export function lineEndEdits(folder: string, patterns: string[]): Edit[] {
  const file = join(folder, '.gitattributes');
  const present = (contentOf(file) ?? '').toString().split(/\r?\n/);
  const missing = patterns
    .map((pattern) => `${pattern} text=auto eol=lf`)
    .filter((line) => !present.includes(line));
  const content = missing.length > 0 ? withLinesAdded(file, missing) : readFileSync(file);
  return [{ file, content, why: 'keeps the hook runnable in a CRLF checkout' }];
}

/**
 * Makes the gate the first command of the hook `name`. Husky gives any file to `sh`; git runs
 * the file itself, from a folder of this repository or from one that is `shared` with others.
 */
export function hookEdit(folder: string, name: string, runner: 'husky' | 'git' | 'shared'): Edit {
  const file = join(folder, name);
  const line = runner === 'shared' ? IF_SET_UP : BESIDE;
  const edit = { file, why: 'runs the gate before a push', isExecutable: runner !== 'husky' };
  const script = (rest: string[]) => ['#!/bin/sh', line, '', ...rest, ''].join('\n');

  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return { ...edit, content: script(LFS_LINES) };

  // One character for each byte, so that any encoding comes back as it was.
  const text = contentOf(file)?.toString('latin1') ?? '';
  const isLink = stats.isSymbolicLink();
  const isShell = text.startsWith('#!') ? SHELL_SHEBANG.test(text) : !text.includes('\0');
  const joined = withFirstCommand(text, line);
  const canJoin = runner === 'husky' || text.includes(MARK) || (isShell && isExecutable(file));
  // What a link points at may serve other hooks and other repositories, so it is never edited.
  if (isLink ? joined === text : canJoin) {
    return { ...edit, content: Buffer.from(joined, 'latin1') };
  }

  // Such a script often goes by the name it was called by. Sourced, it keeps that and its folder.
  const moved =
    isLink && runner !== 'husky'
      ? `../${basename(folder)}.before-ship-gate/${name}`
      : `${name}.before-ship-gate`;
  const moveOldTo = join(folder, moved);
  if (lstatSync(moveOldTo, { throwIfNoEntry: false })) {
    const message = `Cannot move the hook ${file} to ${moveOldTo}, which exists. Delete the one that you no longer need.`;
    throw new ShipGateError('hook-in-the-way', message);
  }
  const content = script([
    `earlier="$(dirname "$0")/${moved.replace(/["$`\\]/g, '\\$&')}"`,
    runner === 'husky'
      ? 'if [ -f "$earlier" ]; then . "$earlier"; fi'
      : 'if [ -x "$earlier" ]; then exec "$earlier" "$@"; fi',
  ]);
  return { ...edit, content, moveOldTo };
}

/** Whether the hook `file` has our line. */
export function hasOurLine(file: string): boolean {
  return contentOf(file)?.includes(MARK) === true;
}

/** Whether the hook `file` sources a script that lies beside it. */
export function hasOwnScript(file: string): boolean {
  return contentOf(file)?.includes(BESIDE) === true;
}

function withFirstCommand(text: string, line: string): string {
  const rest = text.replace(OUR_LINES, '').replace(/^#!.*$/, '$&\n');
  const preamble = PREAMBLE.exec(rest)?.[0] ?? '';
  return `${preamble}${line}\n${rest.slice(preamble.length)}`;
}

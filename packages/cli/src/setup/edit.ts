import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { readBytes, writeAtomically } from '@ship-gate/gate/files';
import { shortPath } from './project.ts';

/** What a file should hold. All edits are worked out first, so bad input changes nothing. */
export interface FileEdit {
  file: string;
  /** Undefined where the file is to go. */
  content: string | Buffer | undefined;
  why: string;
  isExecutable?: boolean;
  /** A folder above the file that stays, even if the file's removal leaves it empty. */
  keptFolder?: string;
}

/** One thing that `init` did. */
export interface SetupAction {
  action: 'created' | 'updated' | 'removed' | 'untracked' | 'set';
  target: string;
  why: string;
}

/** Writes or removes the files that differ. */
export async function applyEdits(
  repository: Repository,
  edits: FileEdit[],
): Promise<SetupAction[]> {
  const steps: SetupAction[] = [];
  for (const edit of edits.filter((each) => !isApplied(each))) {
    const { file, content, why, keptFolder = repository.root } = edit;
    const action = content === undefined ? 'removed' : existsSync(file) ? 'updated' : 'created';
    if (content === undefined) removeWithEmptyFolders(file, keptFolder);
    else await writeAtomically(file, content, lacksMode(edit) ? { mode: 0o755 } : {});
    steps.push({ action, target: shortPath(repository, file), why });
  }
  return steps;
}

export function isApplied(edit: FileEdit): boolean {
  if (edit.content === undefined) return !existsSync(edit.file);
  return contentOf(edit.file)?.equals(Buffer.from(edit.content)) === true && !lacksMode(edit);
}

function removeWithEmptyFolders(path: string, root: string): void {
  rmSync(path, { recursive: true });
  const folder = dirname(path);
  if (folder !== root && readdirSync(folder).length === 0) removeWithEmptyFolders(folder, root);
}

function lacksMode(edit: FileEdit): boolean {
  return edit.isExecutable === true && !isExecutable(edit.file);
}

/** A file of any size, since a hook can be a compiled program. */
export function contentOf(file: string): Buffer | undefined {
  return readBytes(file, Number.POSITIVE_INFINITY);
}

export function isExecutable(file: string): boolean {
  if (!existsSync(file)) return false;
  const stats = statSync(file);
  return stats.isFile() && (process.platform === 'win32' || (stats.mode & 0o100) !== 0);
}

export function lineEnd(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

/** The file's own bytes, or those that are `planned` for it, and then `lines`. */
export function withLinesAdded(file: string, lines: string[], planned?: Buffer): Buffer {
  const old = planned ?? contentOf(file) ?? Buffer.alloc(0);
  const text = old.toString();
  const gap = text === '' || text.endsWith('\n') ? [] : [''];
  return Buffer.concat([old, Buffer.from([...gap, ...lines, ''].join(lineEnd(text)))]);
}

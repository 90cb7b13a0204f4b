import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { readBytes, writeAtomically } from '@ship-gate/gate/files';
import { shortPath } from './project.ts';

/** What a file should hold. All edits are worked out first, so bad input changes nothing. */
export interface Edit {
  file: string;
  content: string | Buffer;
  why: string;
  isExecutable?: boolean;
  /** Where the file that is there now goes first. */
  moveOldTo?: string;
}

/** One thing that `init` did. */
export interface Step {
  action: 'created' | 'updated' | 'moved' | 'removed' | 'staged' | 'set';
  target: string;
  why: string;
}

/** Writes the files that differ. */
export async function applyEdits(repository: Repository, edits: Edit[]): Promise<Step[]> {
  const steps: Step[] = [];
  for (const edit of edits) steps.push(...(await applyEdit(repository, edit)));
  return steps;
}

async function applyEdit(repository: Repository, edit: Edit): Promise<Step[]> {
  const { file, why, moveOldTo } = edit;
  const target = shortPath(repository, file);
  const steps: Step[] = [];
  if (moveOldTo) {
    mkdirSync(dirname(moveOldTo), { recursive: true });
    renameSync(file, moveOldTo);
    steps.push({ action: 'moved', target, why: `to ${shortPath(repository, moveOldTo)}` });
  }
  if (isApplied(edit)) return steps;
  const action = existsSync(file) ? 'updated' : 'created';
  await writeAtomically(file, edit.content, lacksMode(edit) ? { mode: 0o755 } : {});
  return [...steps, { action, target, why }];
}

export function isApplied(edit: Edit): boolean {
  return contentOf(edit.file)?.equals(Buffer.from(edit.content)) === true && !lacksMode(edit);
}

function lacksMode(edit: Edit): boolean {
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

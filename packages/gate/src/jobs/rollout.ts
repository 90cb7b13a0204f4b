import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { MEGABYTE, readText } from '../files/text.ts';
import { type CodexTurn, parseTurns } from './turns.ts';

const MAX_ROLLOUT = 256 * MEGABYTE;
export const THREAD_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export function codexHome(): string {
  return process.env.CODEX_HOME || join(homedir(), '.codex');
}

/** The turns of a thread, oldest first, from Codex's own rollout. Undefined if it has none. */
export function readCodexThread(threadId: string): CodexTurn[] | undefined {
  if (!THREAD_ID.test(threadId)) return undefined;
  for (const file of rolloutFiles()) {
    if (file.endsWith(`-${threadId}.jsonl`)) return readRollout(file);
  }
  return undefined;
}

/** Codex's rollouts, newest first, and then its archived ones. No link is followed. */
export function* rolloutFiles(): Generator<string> {
  for (const name of ['sessions', 'archived_sessions']) yield* filesBelow(join(codexHome(), name));
}

function* filesBelow(folder: string): Generator<string> {
  if (!existsSync(folder)) return;
  const entries = readdirSync(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? 1 : -1))) {
    if (entry.isDirectory()) yield* filesBelow(join(folder, entry.name));
    else if (entry.isFile() && entry.name.endsWith('.jsonl')) yield join(folder, entry.name);
  }
}

export function readRollout(file: string): CodexTurn[] {
  return parseTurns(readText(file, MAX_ROLLOUT) ?? '');
}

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
  for (const folder of ['sessions', 'archived_sessions']) {
    for (const file of rolloutFiles(join(codexHome(), folder))) {
      if (file.endsWith(`-${threadId}.jsonl`)) return readRollout(file);
    }
  }
  return undefined;
}

/** The rollouts below a folder, newest first. No link is followed. */
export function* rolloutFiles(folder: string): Generator<string> {
  if (!existsSync(folder)) return;
  const entries = readdirSync(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? 1 : -1))) {
    if (entry.isDirectory()) yield* rolloutFiles(join(folder, entry.name));
    else if (entry.isFile() && entry.name.endsWith('.jsonl')) yield join(folder, entry.name);
  }
}

export function readRollout(file: string): CodexTurn[] {
  return parseTurns(readText(file, MAX_ROLLOUT) ?? '');
}

import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { parseJson } from '../files/json.ts';
import { MEGABYTE, readText } from '../files/text.ts';

const MAX_ROLLOUT = 256 * MEGABYTE;
export const THREAD_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** One prompt to Codex and what came of it. */
export interface CodexTurn {
  id: string;
  /** The user's own message, without the context that Codex adds. */
  task: string;
  /** The final message. */
  answer?: string;
  startedAt?: string;
  /** Set only if the turn ended without an error. */
  completedAt?: string;
  readOnly: boolean;
  model?: string;
  effort?: string;
  /** The tokens of the whole thread, as counted by the end of this turn. */
  threadTokens?: { input: number; output: number };
  /** Every line of the turn as stored, commands and their output included. */
  text: string;
}

const Event = v.object({
  timestamp: v.optional(v.string()),
  type: v.string(),
  payload: v.object({
    type: v.optional(v.string()),
    turn_id: v.nullish(v.string()),
    model: v.nullish(v.string()),
    effort: v.nullish(v.string()),
    sandbox_policy: v.nullish(v.object({ type: v.string() })),
    item: v.optional(v.unknown()),
    info: v.optional(v.unknown()),
    last_agent_message: v.nullish(v.string()),
    error: v.optional(v.unknown()),
  }),
});
const UserMessage = v.object({
  type: v.literal('UserMessage'),
  content: v.array(v.object({ text: v.optional(v.string()) })),
});
const TokenCount = v.object({
  total_token_usage: v.object({ input_tokens: v.number(), output_tokens: v.number() }),
});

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
  const turns = new Map<string, CodexTurn>();
  const sandboxed = new Map<string, boolean>();
  let turn: CodexTurn | undefined;
  for (const line of (readText(file, MAX_ROLLOUT) ?? '').split('\n')) {
    const event = parseJson(Event, line);
    if (!event) continue;
    const { type, payload, timestamp } = event;
    // Only some lines name their turn. The others belong to the one that is under way.
    if (payload.turn_id) {
      const id = payload.turn_id;
      turn = turns.get(id) ?? { id, task: '', text: '', readOnly: false, startedAt: timestamp };
      turns.set(id, turn);
    }
    if (!turn) continue;
    turn.text += `${line}\n`;
    if (type === 'turn_context') {
      turn.readOnly =
        payload.sandbox_policy?.type === 'read-only' && sandboxed.get(turn.id) !== false;
      sandboxed.set(turn.id, turn.readOnly);
      turn.model = payload.model ?? undefined;
      turn.effort = payload.effort ?? undefined;
    } else if (payload.type === 'item_completed' && v.is(UserMessage, payload.item)) {
      turn.task += payload.item.content.map((part) => part.text ?? '').join('');
    } else if (payload.type === 'token_count' && v.is(TokenCount, payload.info)) {
      const { input_tokens: input, output_tokens: output } = payload.info.total_token_usage;
      turn.threadTokens = { input, output };
    } else if (payload.type === 'task_complete') {
      turn.answer = payload.last_agent_message ?? undefined;
      turn.completedAt = payload.error ? undefined : timestamp;
      turn = undefined;
    }
  }
  return [...turns.values()];
}

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MEGABYTE, parseJson, readText } from '@ship-gate/gate/files';
import { claudeHome } from '@ship-gate/gate/jobs';
import * as v from 'valibot';
import type { Turn } from './agent.ts';
import { SYNTHETIC } from './claude-events.ts';

const MAX_TRANSCRIPT = 256 * MEGABYTE;

const Content = v.union([v.string(), v.array(v.object({ text: v.optional(v.string()) }))]);
const Line = v.variant('type', [
  v.object({
    type: v.literal('user'),
    // Tool results, reminders and summaries are "user" lines too. Only a prompt has a mode.
    permissionMode: v.string(),
    message: v.object({ content: Content }),
  }),
  v.object({
    type: v.literal('assistant'),
    effort: v.optional(v.string()),
    message: v.object({ model: v.string(), content: Content, stop_reason: v.nullish(v.string()) }),
  }),
  v.object({
    type: v.literal('attachment'),
    attachment: v.object({ type: v.literal('structured_output'), data: v.unknown() }),
  }),
]);

/**
 * The turns of one session, or of all that changed since a time. Undefined if the one session has
 * no transcript.
 */
export function readClaudeTurns(scope: { thread: string } | { since: Date }): Turn[] | undefined {
  const projects = join(claudeHome(), 'projects');
  const folders = (existsSync(projects) ? readdirSync(projects, { withFileTypes: true }) : [])
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(projects, entry.name));
  if ('thread' in scope) {
    const files = folders.map((folder) => join(folder, `${scope.thread}.jsonl`)).filter(existsSync);
    return files.length > 0 ? files.flatMap(readTranscript) : undefined;
  }
  return folders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((file) => file.endsWith('.jsonl') && statSync(file).mtime >= scope.since)
    .flatMap(readTranscript);
}

function readTranscript(file: string): Turn[] {
  const thread = basename(file, '.jsonl');
  const turns: Turn[] = [];
  for (const text of (readText(file, MAX_TRANSCRIPT) ?? '').split('\n')) {
    const line = parseJson(Line, text);
    const turn = turns.at(-1);
    if (line?.type === 'user') {
      turns.push({ thread, prompt: textOf(line.message.content) });
    } else if (turn && line?.type === 'attachment') {
      turn.answer = JSON.stringify(line.attachment.data);
    } else if (turn && line?.type === 'assistant' && line.message.model !== SYNTHETIC) {
      const { model, content, stop_reason } = line.message;
      turn.answer = stop_reason === 'end_turn' ? textOf(content) : undefined;
      turn.model = model;
      turn.effort = line.effort;
    }
  }
  return turns;
}

function textOf(content: v.InferOutput<typeof Content>): string {
  return typeof content === 'string' ? content : content.map(({ text }) => text ?? '').join('');
}

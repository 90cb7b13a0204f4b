import { readFileSync } from 'node:fs';
import { parseJson } from '@ship-gate/gate/files';
import { globSync } from 'tinyglobby';
import * as v from 'valibot';
import type { FailureCode } from './failure.ts';

/** What the events of `gemini --output-format stream-json` have told so far. */
export interface GeminiRun {
  thread?: string;
  /** What it has said since it last used a tool. */
  message: string;
  /** The latest error. */
  trouble?: string;
  result?: { failed: boolean; tokens: { input: number; output: number }; firstModel?: string };
}

const Event = v.variant('type', [
  v.object({ type: v.literal('init'), session_id: v.string() }),
  v.object({ type: v.literal('message'), role: v.literal('assistant'), content: v.string() }),
  v.object({
    type: v.literal('tool_use'),
    tool_name: v.string(),
    parameters: v.record(v.string(), v.unknown()),
  }),
  v.object({ type: v.literal('error'), message: v.string() }),
  v.object({
    type: v.literal('result'),
    status: v.string(),
    error: v.optional(v.object({ message: v.string() })),
    stats: v.object({
      input_tokens: v.number(),
      output_tokens: v.number(),
      /** In the order in which they were tried. */
      models: v.record(v.string(), v.unknown()),
    }),
  }),
]);

/** What one line adds to a run, and what the agent is doing, for a person who watches. */
export function readGeminiEvent(
  line: string,
  run: GeminiRun,
): Partial<GeminiRun> & { activity?: string } {
  const event = parseJson(Event, line);
  if (!event) return {};
  switch (event.type) {
    case 'init':
      return { thread: event.session_id };
    case 'message':
      return { message: run.message + event.content };
    case 'tool_use': {
      const { file_path, pattern, dir_path } = event.parameters;
      return { message: '', activity: `${event.tool_name} ${file_path ?? pattern ?? dir_path}` };
    }
    case 'error':
      return { trouble: event.message, activity: event.message };
    case 'result': {
      const { input_tokens: input, output_tokens: output, models } = event.stats;
      const [firstModel] = Object.keys(models);
      return {
        trouble: event.error?.message ?? run.trouble,
        result: { failed: event.status !== 'success', tokens: { input, output }, firstModel },
      };
    }
  }
}

const Message = v.object({ type: v.literal('gemini'), model: v.string() });

/** Who wrote the last message in `home`. The events also count the models that do its chores. */
export function lastGeminiModel(home: string): string | undefined {
  return globSync('.gemini/tmp/*/chats/*.jsonl', { cwd: home, absolute: true })
    .flatMap((file) => readFileSync(file, 'utf8').split('\n'))
    .flatMap((line) => parseJson(Message, line) ?? [])
    .at(-1)?.model;
}

const NO_LOGIN = 41;

export function classifyGeminiError(exitCode: number, message: string): FailureCode {
  // After a failed request it exits with the HTTP status, of which POSIX keeps the last byte.
  const isStatus = (status: number): boolean => exitCode % 256 === status % 256;
  if (exitCode === NO_LOGIN || isStatus(401) || /API key not valid/.test(message)) {
    return 'agent-login';
  }
  if (isStatus(429)) return 'agent-quota';
  if (isStatus(503)) return 'agent-overloaded';
  return /empty response/.test(message) ? 'agent-empty' : 'agent-failed';
}

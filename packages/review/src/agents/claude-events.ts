import { parseJson } from '@ship-gate/gate/files';
import * as v from 'valibot';
import type { FailureCode } from './failure.ts';

/** What the events of `claude -p --output-format stream-json` have told so far. */
export interface ClaudeRun {
  thread?: string;
  model?: string;
  /** Set once a fallback model has taken over. */
  isSubstitute?: true;
  /** The HTTP status of the request that ended the run. */
  status?: number;
  /** Claude's own word for the latest failed request. */
  error?: string;
  /** The latest error that Claude means to get over. */
  trouble?: string;
  denials?: string[];
  /** The answer, or why there is none. */
  result?: { failed: boolean; text: string; tokens: { input: number; output: number } };
}

/** The model of a message that Claude Code wrote itself. */
export const SYNTHETIC = '<synthetic>';

const DENIAL_LENGTH = 500;

const Count = v.nullish(v.number(), 0);
const Block = v.object({
  name: v.optional(v.string()),
  input: v.optional(v.record(v.string(), v.unknown())),
});
const Denial = v.object({ tool_name: v.string(), tool_input: v.record(v.string(), v.unknown()) });
const Event = v.variant('type', [
  v.object({ type: v.literal('system'), subtype: v.literal('init'), session_id: v.string() }),
  v.object({ type: v.literal('system'), fallback_model: v.string() }),
  v.object({
    type: v.literal('system'),
    subtype: v.literal('api_retry'),
    attempt: v.number(),
    error: v.string(),
    error_status: v.nullish(v.number()),
  }),
  v.object({
    type: v.literal('assistant'),
    message: v.object({ model: v.string(), content: v.array(Block) }),
    parent_tool_use_id: v.nullish(v.string()),
    error: v.optional(v.string()),
  }),
  v.object({
    type: v.literal('result'),
    // `subtype` says "success" for a refused key too.
    is_error: v.boolean(),
    api_error_status: v.nullish(v.number()),
    result: v.nullish(v.string(), ''),
    errors: v.optional(v.array(v.string()), []),
    permission_denials: v.fallback(v.array(Denial), []),
    structured_output: v.optional(v.unknown()),
    usage: v.object({
      input_tokens: Count,
      cache_creation_input_tokens: Count,
      cache_read_input_tokens: Count,
      output_tokens: Count,
    }),
  }),
]);

/** What one line adds to a run, and what the agent is doing, for a person who watches. */
export function readClaudeEvent(
  line: string,
): ClaudeRun & { activity?: string; loginRetries?: number } {
  const event = parseJson(Event, line);
  if (!event) return {};
  switch (event.type) {
    case 'system': {
      if ('fallback_model' in event) {
        return { isSubstitute: true, activity: `${event.fallback_model} takes over` };
      }
      if (event.subtype === 'init') return { thread: event.session_id };
      const trouble = `Request ${event.attempt} failed: ${event.error} (${event.error_status ?? 'no response'})`;
      const loginRetries = event.error === 'authentication_failed' ? event.attempt : 0;
      return { trouble, activity: trouble, loginRetries };
    }
    case 'assistant': {
      const { model, content } = event.message;
      if (model === SYNTHETIC) return { error: event.error };
      return { activity: describeCall(content), ...(event.parent_tool_use_id ? {} : { model }) };
    }
    case 'result': {
      const { output_tokens: output, ...inputs } = event.usage;
      const input = Object.values(inputs).reduce((sum, count) => sum + count);
      const text = event.is_error
        ? [event.result, ...event.errors].join('\n').trim()
        : (JSON.stringify(event.structured_output) ?? event.result);
      const status = event.api_error_status ?? undefined;
      const result = { failed: event.is_error, text, tokens: { input, output } };
      return { status, result, denials: event.permission_denials.map(describeDenial) };
    }
  }
}

export function classifyClaudeError({ error, status }: ClaudeRun, message: string): FailureCode {
  if (error === 'authentication_failed') return 'agent-login';
  if (error === 'rate_limit' || error === 'billing_error') return 'agent-quota';
  if (status === 529 || status === 503 || /\b529\b/.test(message)) return 'agent-overloaded';
  return /No conversation found/.test(message) ? 'agent-thread' : 'agent-failed';
}

function describeDenial({ tool_name, tool_input }: v.InferOutput<typeof Denial>): string {
  const subject = tool_input.command ?? tool_input.file_path ?? tool_input.url;
  return typeof subject === 'string'
    ? `${tool_name}: ${subject.slice(0, DENIAL_LENGTH)}`
    : tool_name;
}

function describeCall(content: v.InferOutput<typeof Block>[]): string | undefined {
  const call = content.find((block) => block.name);
  const subject = call?.input?.file_path ?? call?.input?.pattern ?? call?.input?.command;
  return typeof subject === 'string' ? `${call?.name} ${subject.split('\n')[0]}` : undefined;
}

import { parseJson } from '@ship-gate/gate/files';
import * as v from 'valibot';
import type { FailureCode } from './failure.ts';

/** What the events of `codex exec --json` have told so far. */
export interface CodexRun {
  thread?: string;
  /** The latest message. */
  message?: string;
  /** The latest error that Codex means to get over. */
  trouble?: string;
  /** The model that the vendor put in place of the one that was asked for. */
  substitute?: string;
  /** Why the turn failed. */
  failure?: string;
  /** Set when the turn completes. The count runs from the start of the thread. */
  threadTokens?: { input: number; output: number };
}

const Event = v.variant('type', [
  v.object({ type: v.literal('thread.started'), thread_id: v.string() }),
  v.object({ type: v.literal('error'), message: v.string() }),
  v.object({ type: v.literal('turn.failed'), error: v.object({ message: v.string() }) }),
  v.object({
    type: v.literal('turn.completed'),
    usage: v.object({ input_tokens: v.number(), output_tokens: v.number() }),
  }),
  v.object({
    type: v.picklist(['item.started', 'item.completed']),
    item: v.object({
      type: v.string(),
      text: v.optional(v.string()),
      message: v.optional(v.string()),
      command: v.optional(v.string()),
      changes: v.optional(v.array(v.object({ path: v.string() }))),
    }),
  }),
]);

/** What one line adds to a run, and what the agent is doing, for a person who watches. */
export function readCodexEvent(line: string): CodexRun & { activity?: string } {
  const event = parseJson(Event, line);
  if (!event) return {};
  switch (event.type) {
    case 'thread.started':
      return { thread: event.thread_id };
    case 'error':
      return { trouble: event.message, activity: event.message };
    case 'turn.failed':
      return { failure: event.error.message };
    case 'turn.completed':
      return {
        threadTokens: { input: event.usage.input_tokens, output: event.usage.output_tokens },
      };
    default: {
      const { type, text, message = '', command, changes } = event.item;
      if (type === 'agent_message') return { message: text };
      const substitute = /^model rerouted: \S+ -> (\S+)/.exec(message)?.[1];
      if (type === 'error' && substitute) return { substitute, activity: message };
      const activity = command ?? text ?? (changes?.[0] && `editing ${changes[0].path}`);
      return { activity: activity?.split('\n')[0] };
    }
  }
}

/** Codex's events carry a message and no code. */
export function classifyCodexError(message: string): FailureCode {
  if (
    /usage limit|quota exceeded|out of credits|spend cap|rate limit|status:? 429/i.test(message)
  ) {
    return 'agent-quota';
  }
  if (/at capacity|high demand|status:? 503/i.test(message)) return 'agent-overloaded';
  if (
    /status:? 401|not logged in|(log|sign) in again|missing environment variable/i.test(message)
  ) {
    return 'agent-login';
  }
  return /thread\/resume/.test(message) ? 'agent-thread' : 'agent-failed';
}

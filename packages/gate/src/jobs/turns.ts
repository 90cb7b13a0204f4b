import * as v from 'valibot';
import { parseJson } from '../files/json.ts';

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
  /** No command could run. Codex goes on to a verdict even so. */
  hasDeadSandbox?: boolean;
  model?: string;
  effort?: string;
  /** The tokens of the whole thread, as counted by the end of this turn. */
  threadTokens?: { input: number; output: number };
  /** Every line of the turn as stored, commands and their output included. */
  text: string;
}

const RolloutEvent = v.object({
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
type RolloutEvent = v.InferOutput<typeof RolloutEvent>;

const UserMessage = v.object({
  type: v.literal('UserMessage'),
  content: v.array(v.object({ text: v.optional(v.string()) })),
});
const Command = v.object({
  type: v.literal('CommandExecution'),
  status: v.string(),
  aggregated_output: v.nullish(v.string()),
});
const TokenCount = v.object({
  total_token_usage: v.object({ input_tokens: v.number(), output_tokens: v.number() }),
});

// The programs that start the sandbox, on Linux and on macOS.
const SANDBOX_ERROR = /^(bwrap|sandbox-exec): /m;

/** The turns in the text of a rollout, oldest first. */
export function parseTurns(rollout: string): CodexTurn[] {
  const turns = new Map<string, { line: string; event: RolloutEvent }[]>();
  let current: string | undefined;
  for (const line of rollout.split('\n')) {
    const event = parseJson(RolloutEvent, line);
    // Only some lines name their turn. The others belong to the one that is under way.
    current = event?.payload.turn_id ?? current;
    if (!event || !current) continue;
    const lines = turns.get(current) ?? [];
    lines.push({ line, event });
    turns.set(current, lines);
    if (event.payload.type === 'task_complete') current = undefined;
  }
  return Array.from(turns, ([id, lines]) => ({
    id,
    text: lines.map(({ line }) => line).join('\n'),
    ...summarize(lines.map(({ event }) => event)),
  }));
}

function summarize(events: RolloutEvent[]): Omit<CodexTurn, 'id' | 'text'> {
  const payloads = events.map(({ payload }) => payload);
  const contexts = events.flatMap(({ type, payload }) => (type === 'turn_context' ? payload : []));
  const items = payloads.flatMap(({ type, item }) => (type === 'item_completed' ? [item] : []));
  const prompts = items.filter((item) => v.is(UserMessage, item));
  const commands = items.filter((item) => v.is(Command, item));
  const usage = payloads.map(({ info }) => info).findLast((info) => v.is(TokenCount, info));
  const end = events.findLast(({ payload }) => payload.type === 'task_complete');
  return {
    task: prompts.flatMap(({ content }) => content.map(({ text }) => text ?? '')).join(''),
    answer: end?.payload.last_agent_message ?? undefined,
    startedAt: events[0]?.timestamp,
    completedAt: end?.payload.error ? undefined : end?.timestamp,
    readOnly:
      contexts.length > 0 &&
      contexts.every((context) => context.sandbox_policy?.type === 'read-only'),
    hasDeadSandbox:
      commands.every(({ status }) => status !== 'completed') &&
      commands.some((command) => SANDBOX_ERROR.test(command.aggregated_output ?? '')),
    model: contexts.at(-1)?.model ?? undefined,
    effort: contexts.at(-1)?.effort ?? undefined,
    threadTokens: usage && {
      input: usage.total_token_usage.input_tokens,
      output: usage.total_token_usage.output_tokens,
    },
  };
}

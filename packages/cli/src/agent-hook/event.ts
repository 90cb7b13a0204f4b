import { ShipGateError } from '@ship-gate/core';
import * as v from 'valibot';

/** The part of a PreToolUse event that Claude Code and Codex share. Other tools have no command. */
const Event = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    cwd: v.optional(v.string(), '.'),
    turn_id: v.optional(v.unknown()),
    tool_input: v.object({ command: v.optional(v.string(), '') }),
  }),
  v.transform(({ cwd, turn_id, tool_input }) => ({
    cwd,
    command: tool_input.command,
    // Codex gives its hooks no variable that names it. Only its events have a turn.
    author: turn_id === undefined ? undefined : 'codex',
  })),
);

export function readEvent(text: string): v.InferOutput<typeof Event> {
  const { success, output } = v.safeParse(Event, text);
  if (success) return output;
  const message = 'Standard input is no PreToolUse event, such as {"tool_input":{"command":"ls"}}.';
  throw new ShipGateError('bad-event', message);
}

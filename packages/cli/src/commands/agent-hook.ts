import { resolve } from 'node:path';
import { ShipGateError } from '@ship-gate/core';
import { parseJson } from '@ship-gate/gate';
import * as v from 'valibot';
import { findBypass } from '../agent-hook/bypass.ts';
import { renderRefusal } from '../agent-hook/refusal.ts';
import type { Context, Output } from '../context.ts';
import { readStdin } from '../terminal/stdin.ts';

/** The part of a PreToolUse event that Claude Code and Codex share. */
const Event = v.object({
  cwd: v.optional(v.string(), '.'),
  tool_input: v.object({ command: v.optional(v.string(), '') }),
});

export async function run(context: Context): Promise<Output> {
  const event = parseJson(Event, await readStdin());
  if (!event) {
    const message =
      'Standard input is no PreToolUse event, such as {"tool_input":{"command":"ls"}}.';
    throw new ShipGateError('bad-event', message);
  }
  const cwd = resolve(context.cwd, event.cwd);
  const bypass = await findBypass(event.tool_input.command, { ...context, cwd });
  return bypass ? renderRefusal(bypass, cwd) : { exitCode: 0, json: { refused: false }, text: [] };
}

import { resolve } from 'node:path';
import { mayBypass } from '../../../plugin/hooks/sieve.cjs';
import { readEvent } from '../agent-hook/event.ts';
import type { Context, Output } from '../context.ts';
import { readStdin } from '../terminal/stdin.ts';

const PASS: Output = { exitCode: 0, json: { refused: false }, text: [] };

export async function run(context: Context): Promise<Output> {
  const event = readEvent(await readStdin(context.signal));
  // This runs before each of an agent's commands, so most must not wait for the parser to load.
  if (!mayBypass(event.command)) return PASS;

  const { findBypass } = await import('../agent-hook/bypass.ts');
  const cwd = resolve(context.cwd, event.cwd);
  const bypass = await findBypass(event.command, { ...context, cwd });
  return bypass
    ? (await import('../agent-hook/refusal.ts')).renderRefusal(bypass, cwd, event.author)
    : PASS;
}

import { ShipGateError } from '@ship-gate/core';
import { type AskOptions, ask } from '@ship-gate/loop';
import type { Context, Output } from '../context.ts';
import { readStdin } from '../terminal/stdin.ts';
import { printableLines } from '../terminal/text.ts';
import { parseTimeout } from './run-flags.ts';

type AskFlags = Omit<AskOptions, 'brief' | 'timeout'> & { timeout?: string };

export async function run(context: Context, flags: AskFlags): Promise<Output> {
  const timeout = parseTimeout(flags.timeout);
  const brief = await readStdin(context.signal);
  if (!brief.trim()) throw new ShipGateError('bad-usage', 'Give the brief on standard input.');
  const reply = await ask({ ...context, ...flags, brief, timeout });
  // A program gets the answer as it was given. A terminal must not obey it.
  const text = process.stdout.isTTY
    ? printableLines(reply.answer)
    : [reply.answer.replace(/\n$/, '')];
  return { exitCode: 0, json: reply, text };
}

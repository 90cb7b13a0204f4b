import { dirname } from 'node:path';
import { openRepository, shipGateFix } from '@ship-gate/core';
import { codexReaderCommand, type RequestOptions, request } from '@ship-gate/review';
import { quote as shellWord } from 'shlex';
import type { Context, Output } from '../context.ts';
import { renderFix, runnable } from '../render/fix.ts';
import { YES } from '../render/marks.ts';
import { renderRound } from '../render/round.ts';
import { colour, printable } from '../terminal/text.ts';

export async function run(context: Context, flags: RequestOptions): Promise<Output> {
  const { cwd } = context;
  const result = await request({ ...context, ...flags });
  if (result.kind !== 'requested')
    return renderRound(result, { cwd, again: ['ship-gate', 'review'] });

  const { root } = await openRepository(context);
  const words = codexReaderCommand(root, dirname(result.promptFile)).map(shellWord);
  const start = `${words.join(' ')} < ${shellWord(result.promptFile)}`;
  const consume = runnable(shipGateFix('consume', result.name, '--job', 'ID'), cwd);
  return {
    exitCode: 0,
    json: { ...result, start, consume: consume.command },
    text: [
      `${YES} Wrote ${printable(result.file)}. The gate is shut until it is answered.`,
      `  Fingerprint: ${result.fingerprint}`,
      `  Start a read-only job:  ${colour.bold(printable(start))}`,
      ...renderFix(consume, 'Then, with its id'),
    ],
  };
}

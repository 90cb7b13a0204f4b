import { ShipGateError } from '@ship-gate/core';
import { answer } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { renderFix, runnable } from '../render/fix.ts';
import { nextRound } from '../render/round.ts';
import { colour, printable } from '../terminal/text.ts';

export async function run(
  context: Context,
  finding: string,
  { fixed, reject }: { fixed?: string; reject?: string },
): Promise<Output> {
  const text = fixed ?? reject;
  if (text === undefined)
    throw new ShipGateError('bad-usage', 'Give --fixed TEXT or --reject REASON.');
  const result = await answer({
    ...context,
    finding,
    stance: fixed === undefined ? 'rejected' : 'fixed',
    text,
  });
  const command = nextRound(result.plan ? ['plan', result.plan] : ['review'], {});
  const fix = runnable({ command, needsPerson: false }, context.cwd);
  const state = result.closedBy
    ? `Review ${result.closedBy} has already closed it.`
    : 'It stays open until a reviewer closes it.';
  return {
    exitCode: 0,
    json: { ...result, fix },
    text: [
      `${colour.green('✔')} ${printable(`Answered ${result.finding.id} in ${result.file}. ${state}`)}`,
      renderFix(fix, 'Next'),
    ],
  };
}

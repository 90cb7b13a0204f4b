import { basename, join, relative } from 'node:path';
import { makeFix, openRepository, ShipGateError } from '@ship-gate/core';
import { type Answered, answer, log } from '@ship-gate/review';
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
  const fix = runnable(makeFix([await askAgain(context, result)]), context.cwd);
  const state = result.closedBy
    ? `Review ${result.closedBy} has already closed it.`
    : 'It stays open until a reviewer closes it.';
  return {
    exitCode: 0,
    json: { ...result, fix },
    text: [
      `${colour.green('✔')} ${printable(`Answered ${result.finding.id} in ${result.file}. ${state}`)}`,
      ...renderFix(fix, 'Next'),
    ],
  };
}

// With the defaults in place of the round's own roles, the author could be the next reviewer.
async function askAgain(context: Context, { file, plan }: Answered): Promise<string[]> {
  const [{ root }, rounds] = await Promise.all([openRepository(context), log(context)]);
  const { author, reviewer } =
    rounds.find(({ name, receipt }) => name === basename(file, '.md') && receipt?.plan === plan)
      ?.receipt ?? {};
  const words = plan ? ['plan', relative(context.cwd, join(root, plan))] : ['review'];
  return nextRound(words, author ? { reviewer: reviewer?.name, author } : {});
}

import { join, relative } from 'node:path';
import { makeFix, openRepository, ShipGateError } from '@ship-gate/core';
import { type Answered, answer } from '@ship-gate/review';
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
    json: { ...result, receipt: undefined, fix },
    text: [
      `${colour.green('✔')} ${printable(`Answered ${result.finding.id} in ${result.file}. ${state}`)}`,
      ...renderFix(fix, 'Next'),
    ],
  };
}

// With the defaults in place of the round's own roles, the author could be the next reviewer.
async function askAgain(context: Context, { receipt }: Answered): Promise<string[]> {
  const { author, reviewer, plan, commit, branch } = receipt;
  const repository = await openRepository(context);
  const words = plan ? ['plan', relative(context.cwd, join(repository.root, plan))] : ['review'];
  const revision = branch === (await repository.currentBranch()) ? 'HEAD' : (branch ?? commit);
  return nextRound(words, {
    commit: commit && revision,
    ...(author && { reviewer: reviewer?.name, author }),
  });
}

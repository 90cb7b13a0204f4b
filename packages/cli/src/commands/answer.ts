import { join, relative } from 'node:path';
import { makeFix, openRepository, ShipGateError } from '@ship-gate/core';
import { type Config, loadConfig } from '@ship-gate/gate/config';
import type { Receipt } from '@ship-gate/gate/records';
import { type Answered, answer, otherVendor, usualReviewer } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { renderFix, runnable } from '../render/fix.ts';
import { YES } from '../render/marks.ts';
import { nextRound } from '../render/round.ts';
import { printable } from '../terminal/text.ts';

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
      `${YES} ${printable(`Answered ${result.finding.id} in ${result.file}. ${state}`)}`,
      ...renderFix(fix, 'Next'),
    ],
  };
}

// With the defaults in place of the round's own roles, the author could be the next reviewer.
async function askAgain(context: Context, { receipt }: Answered): Promise<string[]> {
  const { author, plan, commit, branch, againstPlan } = receipt;
  const repository = await openRepository(context);
  const asTyped = (path: string): string => relative(context.cwd, join(repository.root, path));
  const words = plan ? ['plan', asTyped(plan)] : ['review'];
  const revision = branch === (await repository.currentBranch()) ? 'HEAD' : (branch ?? commit);
  return nextRound(words, {
    commit: commit && revision,
    reviewer: namedReviewer(loadConfig(repository), receipt),
    author,
    'against-plan': againstPlan && asTyped(againstPlan.path),
  });
}

/** Who was asked first, unless the config asks them anyway: a name would drop the rest of its list. */
function namedReviewer(
  config: Config,
  { author, reviewer, passedOver }: Receipt,
): string | undefined {
  const first = (passedOver?.[0] ?? reviewer)?.name;
  const leftOut = config.review.allowSameVendor ? undefined : author;
  return first === (usualReviewer(config, leftOut) ?? otherVendor(author)) ? undefined : first;
}

import { ShipGateError } from '@ship-gate/core';
import { audit } from '@ship-gate/gate';
import type { Context, Output } from '../context.ts';
import { auditAsMarkdown, auditAsText } from '../render/audit.ts';
import { runnable } from '../render/fix.ts';

export async function run(
  context: Context,
  range: string | undefined,
  { markdown, policy }: { markdown?: boolean; policy?: string },
): Promise<Output> {
  const found = await audit({ ...context, ...parseRange(range ?? ''), policy });
  const report = {
    ...found,
    overrides: found.overrides.map((one) => ({
      ...one,
      fix: one.fix && runnable(one.fix, context.cwd),
    })),
    debts: found.debts.map((debt) => ({ ...debt, fix: runnable(debt.fix, context.cwd) })),
  };
  // Markdown is read on other machines, where this one's path to the program means nothing.
  const text = markdown ? auditAsMarkdown(found) : auditAsText(report);
  return { exitCode: report.debts.length > 0 ? 1 : 0, json: report, text };
}

/** Either end may be left out. As in `git log`, a name alone is where the history ends. */
function parseRange(range: string): { from?: string; to?: string } {
  const ends = range.split('..');
  if (ends.length > 2 || range.includes('...'))
    throw new ShipGateError('bad-usage', `Expected FROM..TO, and found ${JSON.stringify(range)}.`);
  return { from: ends.at(-2) || undefined, to: ends.at(-1) || undefined };
}

import { shipGateFix } from '@ship-gate/core';
import { type ConsumeOptions, consume } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { renderFix, runnable } from '../render/fix.ts';
import { NO } from '../render/marks.ts';
import { renderRound, renderSetback } from '../render/round.ts';

export async function run(context: Context, flags: ConsumeOptions): Promise<Output> {
  const { cwd } = context;
  const result = await consume({ ...context, ...flags });
  const output = renderRound(result, { cwd, again: ['ship-gate', 'review'] });
  const { isCurrent, proofFailure, name } = result;
  if (output.exitCode !== 0 || (isCurrent && !proofFailure)) return output;

  // The answer is on record, and yet it does not open the gate for what is on disk.
  const words = proofFailure?.kind === 'proof-failed' ? ['consume', name] : ['review'];
  const fix = runnable(shipGateFix(...words), cwd);
  const why = proofFailure
    ? renderSetback(proofFailure)
    : [`${NO} The working tree has changed since the request, so this does not cover it.`];
  return {
    exitCode: 1,
    json: { approved: false, ...result, fix },
    text: [...output.text, ...why, ...renderFix(fix)],
  };
}

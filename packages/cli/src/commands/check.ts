import { checkGate } from '@ship-gate/gate';
import type { Context, Output } from '../context.ts';
import { withClutterIgnored } from '../local-changes.ts';
import { reportToCi } from '../render/ci.ts';
import { renderDecision, withRunnableFixes } from '../render/decision.ts';
import { describeFailure, renderFailure } from '../render/failure.ts';

export async function run(
  context: Context,
  flags: { commit?: string; policy?: string },
): Promise<Output> {
  try {
    const found = await withClutterIgnored(await checkGate({ ...context, ...flags }), context);
    const decision = withRunnableFixes(found, context.cwd);
    const exitCode = decision.open ? 0 : 1;
    return reportToCi({ exitCode, json: decision, text: renderDecision(decision) }, decision);
  } catch (error) {
    // A program that reads `open` gets the same shape when we could not tell.
    const { fix = null, ...failure } = describeFailure(error, context.cwd);
    const json = { open: false, fingerprint: null, reasons: [{ ...failure, fix }], changes: [] };
    const reasons = [{ ...failure, fix: fix ?? undefined }];
    return reportToCi({ ...renderFailure(error, context.cwd), json }, { reasons, changes: [] });
  }
}

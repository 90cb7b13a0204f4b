import { exec } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { withClutterIgnored } from '../local-changes.ts';
import { renderDecision, withRunnableFixes } from '../render/decision.ts';

export async function run(
  context: Context,
  command: string[],
  { commit, policy, json }: { commit?: string; policy?: string; json?: boolean },
): Promise<Output> {
  const result = await exec({
    ...context,
    command,
    commit,
    policy,
    forwardSignals: true,
    stdout: json ? 'stderr' : 'stdout',
    onOpen: (decision) => context.announce(renderDecision(decision)),
  });
  if (result.kind === 'ran') return { exitCode: result.exitCode, json: result, text: [] };
  const found = await withClutterIgnored(result.decision, context);
  const decision = withRunnableFixes(found, context.cwd);
  // Standard output is the command's, and may be a file that goes on to be deployed.
  if (!json) context.announce(renderDecision(decision));
  return { exitCode: 1, json: { ...result, decision }, text: [] };
}

import { asFlags } from '@ship-gate/core';
import { type Finding, openFindings } from '@ship-gate/gate/records';
import { type ReviewOptions, type ReviewResult, review } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { reportToCi } from '../render/ci.ts';
import { withHook } from '../render/hook.ts';
import { nextRound, readDetails, renderRound } from '../render/round.ts';
import { checkHook } from '../setup/check-hook.ts';
import { confirmAtTerminal } from '../terminal/confirm.ts';

export async function run(context: Context, flags: ReviewOptions): Promise<Output> {
  const hook = await checkHook(context);
  const result = await review({ ...context, ...flags, confirm: confirmAtTerminal(context) });
  const { commit, reviewer, author, model, effort, policy, againstPlan } = flags;
  const again = nextRound(['review'], {
    commit,
    reviewer,
    author,
    model,
    effort,
    policy,
    'against-plan': againstPlan,
  });
  const oneOff = [
    ...asFlags({ base: flags.base }),
    ...(flags.full ? ['--full'] : []),
    ...(flags.prove ? ['--prove'] : []),
  ];
  const details = await readDetails(context, result);
  const output = renderRound(result, { cwd: context.cwd, again, oneOff, details });
  return withHook(reportToCi(output, { findings: findingsOf(result) }), hook, context.cwd);
}

function findingsOf(result: ReviewResult): Finding[] {
  if (result.kind === 'recorded') return openFindings(result.receipt);
  return result.kind === 'unchanged' || result.kind === 'capped' ? result.open : [];
}

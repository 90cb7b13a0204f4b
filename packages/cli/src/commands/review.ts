import { type ReviewOptions, review } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { withHook } from '../render/hook.ts';
import { nextRound, renderRound } from '../render/round.ts';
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
  const output = renderRound(result, { cwd: context.cwd, again });
  return withHook(output, hook, context.cwd);
}

import { type ReviewOptions, review } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { nextRound, renderRound } from '../render/round.ts';
import { confirmAtTerminal } from '../terminal/confirm.ts';

export async function run(context: Context, flags: ReviewOptions): Promise<Output> {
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
  return renderRound(result, { cwd: context.cwd, again });
}

import { makeFix } from '@ship-gate/core';
import { checkPlan, type PlanOptions, reviewPlan } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { renderFix, runnable } from '../render/fix.ts';
import { NO, YES } from '../render/marks.ts';
import { nextRound, renderRound } from '../render/round.ts';
import { confirmAtTerminal } from '../terminal/confirm.ts';
import { printable } from '../terminal/text.ts';

export async function run(
  context: Context,
  flags: PlanOptions & { file: string; check?: boolean },
): Promise<Output> {
  const { file, reviewer, author, model, effort } = flags;
  const again = nextRound(['plan', file], { reviewer, author, model, effort });
  if (!flags.check) {
    const result = await reviewPlan({ ...context, ...flags, confirm: confirmAtTerminal(context) });
    return renderRound(result, { cwd: context.cwd, again });
  }

  const { text, ...status } = await checkPlan({ ...context, file });
  if (status.approved) {
    const line = printable(`${status.path} is approved by review ${status.approval}`);
    return { exitCode: 0, json: status, text: [`${YES} ${line}`] };
  }
  const fix = runnable(makeFix([again]), context.cwd);
  const line = `${NO} The plan is not approved: ${printable(status.problem)}`;
  return { exitCode: 1, json: { ...status, fix }, text: [line, ...renderFix(fix)] };
}

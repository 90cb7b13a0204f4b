import { override } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { nextRound, renderRound } from '../render/round.ts';
import { confirmAtTerminal } from '../terminal/confirm.ts';

export async function run(context: Context, { reason }: { reason: string }): Promise<Output> {
  const result = await override({ ...context, reason, confirm: confirmAtTerminal(context) });
  return renderRound(result, { cwd: context.cwd, again: nextRound(['override'], { reason }) });
}

import { override } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { nextRound, renderRound } from '../render/round.ts';
import { confirmAtTerminal } from '../terminal/confirm.ts';

export async function run(
  context: Context,
  flags: { reason: string; commit?: string },
): Promise<Output> {
  const result = await override({ ...context, ...flags, confirm: confirmAtTerminal(context) });
  return renderRound(result, { cwd: context.cwd, again: nextRound(['override'], { ...flags }) });
}

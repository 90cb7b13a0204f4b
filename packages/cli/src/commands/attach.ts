import { attach } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { YES } from '../render/marks.ts';
import { printable } from '../terminal/text.ts';

export async function run(context: Context, commit: string): Promise<Output> {
  const result = await attach({ ...context, commit });
  const where = result.ref?.replace(/^refs\/\w+\//, '') ?? `The new commit ${result.commit}`;
  const line = printable(
    `${where} holds the receipt of review ${result.name}.${result.ref ? '' : ' No branch names it, so push it by that id.'}`,
  );
  return { exitCode: 0, json: result, text: [`${YES} ${line}`] };
}

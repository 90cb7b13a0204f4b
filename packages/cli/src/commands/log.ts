import { log } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { renderLog } from '../render/log.ts';

export async function run(context: Context, { markdown }: { markdown?: boolean }): Promise<Output> {
  const entries = await log(context);
  return {
    exitCode: 0,
    json: { entries },
    text: renderLog(entries, markdown ? 'markdown' : 'text'),
  };
}

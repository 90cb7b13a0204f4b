import { sync } from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { YES } from '../render/marks.ts';

export async function run(context: Context, remote: string | undefined): Promise<Output> {
  const { fetched, published } = await sync({ ...context, remote });
  const text = [`${YES} Receipts: ${fetched} fetched, ${published} published`];
  return { exitCode: 0, json: { fetched, published }, text };
}

import { fingerprint } from '@ship-gate/core';
import type { Context, Output } from '../context.ts';

export async function run(context: Context, flags: { commit?: string }): Promise<Output> {
  const value = await fingerprint({ ...context, commit: flags.commit });
  return { exitCode: 0, json: { fingerprint: value }, text: [value] };
}

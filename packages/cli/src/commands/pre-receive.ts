import { checkReceive } from '@ship-gate/gate/receive';
import type { Context, Output } from '../context.ts';
import { renderRef } from '../render/push.ts';
import { readStdin } from '../terminal/stdin.ts';

export async function run(context: Context): Promise<Output> {
  const refLines = await readStdin(context.signal);
  const quarantine = process.env.GIT_OBJECT_DIRECTORY;
  const push = await checkReceive({ ...context, refLines, quarantine });
  // The fixes are typed in the clone that pushed, so they stay as plain as the gate gives them.
  return { exitCode: push.open ? 0 : 1, json: push, text: push.refs.flatMap(renderRef) };
}

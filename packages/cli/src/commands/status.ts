import { status } from '@ship-gate/review/status';
import type { Context, Output } from '../context.ts';
import { withClutterIgnored } from '../local-changes.ts';
import { withRunnableFixes } from '../render/decision.ts';
import { runnable } from '../render/fix.ts';
import { withHook } from '../render/hook.ts';
import { renderStatus } from '../render/status.ts';
import { checkHook } from '../setup/check-hook.ts';

export async function run(context: Context): Promise<Output> {
  const { cwd } = context;
  const [found, hook] = await Promise.all([
    status(context),
    checkHook(context, { refresh: false }),
  ]);
  const { head, workingTree, next } = found;
  const onDisk = await withClutterIgnored(workingTree.decision, context);
  const isOnDisk = next.fix === workingTree.decision.reasons[0]?.fix;
  const fix = isOnDisk ? onDisk.reasons[0]?.fix : next.fix;
  const spelt = {
    ...found,
    head: head && { ...head, decision: withRunnableFixes(head.decision, cwd) },
    workingTree: { ...workingTree, decision: withRunnableFixes(onDisk, cwd) },
    next: { ...next, fix: fix && runnable(fix, cwd) },
  };
  const text = renderStatus(spelt, hook, cwd);
  return withHook({ exitCode: 0, json: { ...spelt, hook }, text }, hook, cwd);
}

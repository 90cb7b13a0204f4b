import { checkPush, writeAtomically } from '@ship-gate/gate';
import type { Context, Output } from '../context.ts';
import { renderDecision, withRunnableFixes } from '../render/decision.ts';
import { readStdin } from '../terminal/stdin.ts';

export async function run(context: Context, remote: string | undefined): Promise<Output> {
  const refLines = await readStdin();
  // `doctor` asks what reaches us. Its probe always blocks, so it cannot be a way past the gate.
  const probe = process.env.SHIP_GATE_PROBE;
  if (probe) {
    await writeAtomically(probe, refLines);
    return {
      exitCode: 1,
      json: { open: false },
      text: ['Blocked, because SHIP_GATE_PROBE is set.'],
    };
  }

  const push = await checkPush({ ...context, refLines, remote });
  const refs = push.refs.map((ref) =>
    'decision' in ref ? { ...ref, decision: withRunnableFixes(ref.decision, context.cwd) } : ref,
  );
  const workingTree = push.workingTree && withRunnableFixes(push.workingTree, context.cwd);
  const text = refs.flatMap((ref) =>
    'decision' in ref && ref.open === push.open
      ? renderDecision(ref.decision, ref.ref.replace(/^refs\/(heads|tags)\//, ''))
      : [],
  );
  if (workingTree?.open === false) {
    text.push(
      ...renderDecision(workingTree, 'the working tree'),
      '  The commit itself is approved. To push only that, stash these changes first.',
    );
  }
  return { exitCode: push.open ? 0 : 1, json: { ...push, refs, workingTree }, text };
}

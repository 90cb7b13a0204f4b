import { resolve } from 'node:path';
import { checkPush, type Decision, type PushDecision } from '@ship-gate/gate';
import { writeAtomically } from '@ship-gate/gate/files';
import type { Context, Output } from '../context.ts';
import { withClutterIgnored } from '../local-changes.ts';
import { renderDecision, withRunnableFixes } from '../render/decision.ts';
import { renderFailure } from '../render/failure.ts';
import { renderRef } from '../render/push.ts';
import { readStdin } from '../terminal/stdin.ts';

export async function run(context: Context, remote: string | undefined): Promise<Output> {
  const refLines = await readStdin(context.signal);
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

  // Git starts a hook in the root, and names the folder in which the user typed the push.
  const cwd = resolve(context.cwd, process.env.GIT_PREFIX ?? '');
  try {
    return await explain(context, await checkPush({ ...context, refLines, remote }), cwd);
  } catch (error) {
    return renderFailure(error, cwd);
  }
}

async function explain(context: Context, push: PushDecision, cwd: string): Promise<Output> {
  const withFixes = async (decision: Decision) =>
    withRunnableFixes(await withClutterIgnored(decision, context), cwd);
  const refs = await Promise.all(
    push.refs.map(async (ref) =>
      'decision' in ref ? { ...ref, decision: await withFixes(ref.decision) } : ref,
    ),
  );
  const workingTree = push.workingTree && (await withFixes(push.workingTree));
  const text = refs.flatMap(renderRef);
  if (workingTree?.open === false) text.push(...renderDecision(workingTree, 'the working tree'));
  return { exitCode: push.open ? 0 : 1, json: { ...push, refs, workingTree }, text };
}

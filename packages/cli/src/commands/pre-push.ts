import { resolve } from 'node:path';
import { hasCode, openRepository } from '@ship-gate/core';
import { checkPush, type PushDecision } from '@ship-gate/gate';
import { detectHost } from '@ship-gate/gate/config';
import { noteAuthor, writeAtomically } from '@ship-gate/gate/files';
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
    const push = await checkPush({ ...context, refLines, remote });
    if (!push.open) await noteHost(context, push);
    return await explain(context, push, cwd);
  } catch (error) {
    return renderFailure(error, cwd);
  }
}

/** A person may push next, and in their terminal nothing says which vendor must not review. */
async function noteHost(context: Context, { refs }: PushDecision): Promise<void> {
  const host = detectHost(process.env);
  if (!host) return;
  const repository = await openRepository(context);
  const commits = refs.flatMap((ref) => (!ref.open && 'commit' in ref && ref.commit) || []);
  const head = await repository.resolveCommit('HEAD');
  const branch =
    head && commits.includes(head) ? [{ branch: await repository.currentBranch() }] : [];
  const places = [...branch, ...commits.map((commit) => ({ commit }))];
  await noteAuthor(repository, places, host).catch((error: unknown) => {
    // A sandbox may keep .git read-only, and the block still has to say why.
    if (!hasCode(error, 'unwritable')) throw error;
  });
}

async function explain(context: Context, push: PushDecision, cwd: string): Promise<Output> {
  const refs = push.refs.map((ref) =>
    'decision' in ref ? { ...ref, decision: withRunnableFixes(ref.decision, cwd) } : ref,
  );
  const workingTree =
    push.workingTree && withRunnableFixes(await withClutterIgnored(push.workingTree, context), cwd);
  const text = refs.flatMap(renderRef);
  if (workingTree?.open === false) text.push(...renderDecision(workingTree, 'the working tree'));
  return { exitCode: push.open ? 0 : 1, json: { ...push, refs, workingTree }, text };
}

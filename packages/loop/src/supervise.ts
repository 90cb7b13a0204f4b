import { openRepository, ShipGateError } from '@ship-gate/core';
import { loadConfig } from '@ship-gate/gate/config';
import { THREAD_ID } from '@ship-gate/gate/jobs';
import { type AgentSpec, readTurns, usualReviewer } from '@ship-gate/review';
import type { RunOptions } from './clock.ts';
import { unmatched } from './content.ts';
import { clip } from './prompts/sections.ts';
import { readRunFile } from './run-file.ts';
import { agentFor } from './session.ts';
import type { Settings } from './settings.ts';
import { requireIndependent, roleOf, startRun } from './start.ts';
import { type RunStatus, runStatus } from './status.ts';

export interface Started extends RunStatus {
  /** The `watch` globs that match no file yet. */
  unmatched: string[];
}

/** Validates a run file and freezes it as a new run. It sends nothing: `tick` and `runToEnd` do. */
export async function startSupervised(options: RunOptions & { file: string }): Promise<Started> {
  const repository = await openRepository(options);
  const config = loadConfig(repository);
  const file = readRunFile(options.file, options.cwd);
  const worker = roleOf(config, file.worker, {
    model: file.worker_model,
    effort: file.worker_effort,
  });
  const supervisor = roleOf(config, file.supervisor, {
    model: file.supervisor_model,
    effort: file.supervisor_effort,
  });
  const named = roleOf(
    config,
    file.reviewer ?? usualReviewer(config, worker.agent) ?? supervisor.agent,
    {},
  );
  const reviewer = named.agent === supervisor.agent ? supervisor : named;
  const where = `${options.file}: `;
  for (const judge of [supervisor, reviewer]) requireIndependent(config, worker, judge, { where });

  const { goal, every, timeout, thread, watch, calculations, busy, notify } = file;
  const limits = {
    rounds: file.max_rounds,
    hours: file.max_hours,
    stalls: file.max_no_progress_reviews,
    tokens: file.max_tokens,
  };
  const criteria = file.success_criteria;
  const settings: Settings = {
    goal,
    criteria,
    worker,
    supervisor,
    reviewer,
    limits,
    every,
    timeout,
    thread,
    watch,
    calculations,
    busy,
    notify,
  };
  const adopted = thread && lastAnswer(agentFor(config, worker), thread, where);
  const idleGlobs = await unmatched(repository, watch);
  await startRun(repository, { settings, config, adopted }, options);
  return { ...(await runStatus(options)), unmatched: idleGlobs };
}

// A command agent keeps its own conversations, so its id is taken on trust.
function lastAnswer(spec: AgentSpec, thread: string, where: string): string | undefined {
  if (spec.kind === 'command') return undefined;
  const turns = THREAD_ID.test(thread) && readTurns(spec, { thread, since: new Date(0) });
  if (turns) return clip(turns.at(-1)?.answer ?? '');
  throw new ShipGateError(
    'agent-thread',
    `${where}${spec.name} has no conversation with the id ${thread} on this machine.`,
  );
}

import { hasCode, ShipGateError } from '@ship-gate/core';
import { THREAD_ID } from '@ship-gate/gate/jobs';
import { ADAPTERS, keepsThreads } from './adapters.ts';
import type { AgentSpec, Job, Reply } from './agent.ts';
import { runCommand } from './command.ts';
import { agentFailure } from './failure.ts';
import { isOffline } from './offline.ts';
import { installFix, loginFix } from './probe.ts';
import { isInstalled, isOlder, programOf, readVersion } from './program.ts';

/**
 * Sends one prompt to an agent and waits for its answer. A job that does not complete throws, with
 * the code `aborted` or one that starts with `agent-`. Nothing is retried.
 */
export async function runAgent(spec: AgentSpec, job: Job): Promise<Reply> {
  if (job.access === 'workspace-write') requireWorker(spec);
  if (!isInstalled(spec, job)) {
    const isInProject = isInstalled(spec, { ...job, access: 'workspace-write' });
    const cause = isInProject
      ? `The only ${programOf(spec)} on PATH is the project's own, which cannot review it.`
      : `Found no program named ${programOf(spec)}.`;
    const { message } = agentFailure(spec, job, 'agent-missing', cause);
    throw new ShipGateError('agent-missing', message, { fix: installFix(spec) });
  }
  const reply = await dispatch(spec, job).catch(async (error: unknown) => {
    throw await withRemedy(spec, job, error);
  });
  if (job.thread !== undefined && reply.thread !== job.thread) {
    throw agentFailure(spec, job, 'agent-thread', `It answered in thread ${reply.thread}.`);
  }
  if (reply.answer.trim() === '') throw agentFailure(spec, job, 'agent-empty');
  return reply;
}

/** Adds the way to log in. An old CLI fails in words that do not say so, such as "unknown flag". */
async function withRemedy(spec: AgentSpec, job: Job, cause: unknown): Promise<unknown> {
  if (hasCode(cause, 'agent-login')) {
    return new ShipGateError(cause.code, cause.message, { cause, fix: loginFix(spec) });
  }
  if (spec.kind === 'command' || !hasCode(cause, 'agent-failed', 'agent-sandbox')) return cause;
  const { oldest } = ADAPTERS[spec.kind];
  const { version = oldest } = await readVersion(spec.kind, job);
  if (!isOlder(version, oldest)) return cause;
  const message = `${spec.name} ${version} is older than ${oldest}.\n${cause.message}`;
  return new ShipGateError('agent-missing', message, { cause, fix: installFix(spec) });
}

export function requireWorker(spec: AgentSpec): void {
  if (keepsThreads(spec)) return;
  throw new ShipGateError('bad-usage', `${spec.name} only reviews. Name another agent to write.`);
}

async function dispatch(spec: AgentSpec, job: Job): Promise<Reply> {
  if (spec.kind === 'command') return runCommand(spec, job);
  // The CLIs would retry for minutes.
  if (await isOffline()) {
    throw new ShipGateError('agent-sandbox', `${spec.name} cannot reach its model from here.`);
  }
  if (job.thread !== undefined && !keepsThreads(spec)) {
    throw agentFailure(spec, job, 'agent-thread', 'It keeps no threads.');
  }
  // Given a name in place of an id, a CLI may quietly pick another thread, or a new one.
  if (job.thread !== undefined && !THREAD_ID.test(job.thread)) {
    throw agentFailure(spec, job, 'agent-thread', 'A thread id is a UUID in lower case.');
  }
  return ADAPTERS[spec.kind].run(spec, job);
}

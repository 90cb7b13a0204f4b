import { ShipGateError } from '@ship-gate/core';
import { THREAD_ID } from '@ship-gate/gate/jobs';
import type { AgentSpec, Job, Reply } from './agent.ts';
import { runClaude } from './claude.ts';
import { runCodex } from './codex.ts';
import { runCommand } from './command.ts';
import { agentFailure } from './failure.ts';
import { isOffline } from './host.ts';
import { isInstalled, programOf } from './program.ts';

/**
 * Sends one prompt to an agent and waits for its answer. A job that does not complete throws, with
 * the code `aborted` or one that starts with `agent-`. Nothing is retried.
 */
export async function runAgent(spec: AgentSpec, job: Job): Promise<Reply> {
  if (!isInstalled(spec, job)) {
    const isInProject = isInstalled(spec, { ...job, access: 'workspace-write' });
    const cause = isInProject
      ? `The only ${programOf(spec)} on PATH is the project's own, which cannot review it.`
      : `Found no program named ${programOf(spec)}.`;
    throw agentFailure(spec, job, 'agent-missing', cause);
  }
  const reply = await dispatch(spec, job);
  if (job.thread !== undefined && reply.thread !== job.thread) {
    throw agentFailure(spec, job, 'agent-thread', `It answered in thread ${reply.thread}.`);
  }
  if (reply.answer.trim() === '') throw agentFailure(spec, job, 'agent-empty');
  return reply;
}

function dispatch(spec: AgentSpec, job: Job): Promise<Reply> {
  if (spec.kind === 'command') return runCommand(spec, job);
  if (isOffline(process.env)) {
    throw new ShipGateError(
      'agent-sandbox',
      `${spec.name} cannot reach its model from inside Codex's sandbox, which has no network.\nRun the same command again outside the sandbox, with escalated permissions.`,
    );
  }
  // Given a name in place of an id, either CLI may quietly pick another thread, or a new one.
  if (job.thread !== undefined && !THREAD_ID.test(job.thread)) {
    throw agentFailure(spec, job, 'agent-thread', 'A thread id is a UUID in lower case.');
  }
  return spec.kind === 'codex' ? runCodex(spec, job) : runClaude(spec, job);
}

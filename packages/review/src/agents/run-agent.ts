import type { AgentSpec, Job, Reply } from './agent.ts';
import { runCommand } from './command.ts';
import { agentFailure } from './failure.ts';

/**
 * Sends one prompt to an agent and waits for its answer. A job that does not complete throws, with
 * the code `aborted` or one that starts with `agent-`. Nothing is retried.
 */
export async function runAgent(spec: AgentSpec, job: Job): Promise<Reply> {
  if (spec.kind !== 'command') throw agentFailure(spec, job, 'agent-failed', 'No adapter.');
  const reply = await runCommand(spec, job);
  if (reply.answer.trim() === '') throw agentFailure(spec, job, 'agent-empty');
  return reply;
}

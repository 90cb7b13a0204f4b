import { type ErrorCode, ShipGateError } from '@ship-gate/core';
import type { AgentSpec, Job } from './agent.ts';

const MAX_CAUSE_LENGTH = 2000;
export const NEEDS_NAMESPACES = 'On Linux it needs user namespaces, which containers often deny.';

/** Why a job did not complete. */
export type FailureCode = Extract<ErrorCode, `agent-${string}`>;

/** What happened, the cause in the agent's own words, and the way forward. */
export function agentFailure(
  spec: AgentSpec,
  job: Job,
  code: FailureCode,
  cause = '',
): ShipGateError {
  const [what, advice] = explain(spec, job, code);
  const lines = [`${spec.name} ${what}.`, cause.trim().slice(0, MAX_CAUSE_LENGTH), advice];
  return new ShipGateError(code, lines.filter(Boolean).join('\n'));
}

function explain(spec: AgentSpec, job: Job, code: FailureCode): [what: string, advice?: string] {
  const output = `Its output is in ${job.folder}`;
  switch (code) {
    case 'agent-missing':
      return spec.kind === 'command'
        ? ['could not be started', `Check agents.${spec.name}.command in .ship-gate.yaml.`]
        : ['is not installed, or not on PATH'];
    case 'agent-login':
      return ['is not logged in, or its key was refused'];
    case 'agent-quota':
      return ['has reached a usage limit'];
    case 'agent-overloaded':
      return ['is overloaded'];
    case 'agent-timeout':
      return [
        `did not finish within ${Math.ceil(job.timeoutMs / 1000)} s, and was ended`,
        `Try again, or allow a longer timeout. ${output}`,
      ];
    case 'agent-sandbox':
      return ['has no working sandbox here', NEEDS_NAMESPACES];
    case 'agent-empty':
      return ['gave an empty answer', `Try again. ${output}`];
    case 'agent-thread':
      return [`could not resume thread ${job.thread}`, 'Check the id, or start a new thread.'];
    case 'agent-failed':
      return ['failed', output];
  }
}

import { hasCode, type ShipGateError } from '@ship-gate/core';
import { ADAPTERS } from './adapters.ts';
import { NEEDS_NAMESPACES } from './failure.ts';

/**
 * If the sandbox of the agent that started us is behind `error`: what it prevents, how to let
 * `command` out of it, and then the failure itself.
 * Nothing is refused in advance, since a sandbox may be set to allow it all.
 */
export async function explainHostSandbox(
  error: ShipGateError,
  command: string,
): Promise<string | undefined> {
  if (!hasCode(error, 'unwritable', 'agent-failed', 'agent-sandbox')) return undefined;
  for (const { sandbox } of Object.values(ADAPTERS)) {
    if (!sandbox || !(await sandbox.holdsUs(error))) continue;
    const failure = error.message.replace(`\n${NEEDS_NAMESPACES}`, '');
    return `${sandbox.explain(command)}\nWhat failed: ${failure}`;
  }
  return undefined;
}

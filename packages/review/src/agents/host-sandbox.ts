import { hasCode, type ShipGateError } from '@ship-gate/core';
import { ADAPTERS } from './adapters.ts';

/**
 * If the sandbox of the agent that started us is behind `error`: what it prevents, and how to let
 * `command` out of it. Nothing is refused in advance, since a sandbox may be set to allow it all.
 */
export async function explainHostSandbox(
  error: ShipGateError,
  command: string,
): Promise<string | undefined> {
  if (!hasCode(error, 'unwritable', 'agent-failed', 'agent-sandbox')) return undefined;
  for (const { sandbox } of Object.values(ADAPTERS)) {
    if (await sandbox?.holdsUs(error)) return sandbox?.explain(command);
  }
  return undefined;
}

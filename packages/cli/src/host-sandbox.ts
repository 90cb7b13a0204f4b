import { ShipGateError, shipGateFix } from '@ship-gate/core';
import { detectHost } from '@ship-gate/gate/config';
import type { Command } from 'commander';

/** The failure of a command, with the way out of an agent's sandbox where that is its cause. */
export async function blameSandbox(error: unknown, command: Command): Promise<unknown> {
  const mayBeDenied = error instanceof ShipGateError && /^(unwritable|agent-)/.test(error.code);
  if (!mayBeDenied || !detectHost(process.env)) return error;
  const { explainHostSandbox } = await import('@ship-gate/review');
  const words = commandWords(command);
  const message = await explainHostSandbox(error, words.join(' '));
  if (!message) return error;
  // `-C` comes back when the fix is spelt.
  const typed = process.argv
    .slice(2)
    .filter((word, at, all) => ![word, all[at - 1]].includes('-C'));
  const fix = shipGateFix(...typed.slice(typed.indexOf(words[0] ?? '')));
  return new ShipGateError('agent-sandbox', message, { cause: error, fix });
}

function commandWords(command: Command): string[] {
  return command.parent ? [...commandWords(command.parent), command.name()] : [];
}

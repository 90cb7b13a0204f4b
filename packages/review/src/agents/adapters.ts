import type { Vendor } from '@ship-gate/gate/config';
import type { Adapter } from './adapter.ts';
import type { AgentSpec } from './agent.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { gemini } from './gemini.ts';

export const ADAPTERS: Record<Vendor, Adapter> = { codex, claude, gemini };

/** Whether a later job can carry on from an earlier one. Only such an agent may write. */
export function keepsThreads(spec: AgentSpec): boolean {
  return spec.kind === 'command' || ADAPTERS[spec.kind].readTurns !== undefined;
}

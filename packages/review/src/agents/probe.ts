import { resolve } from 'node:path';
import { type Fix, makeFix, type Options } from '@ship-gate/core';
import type { Place } from './adapter.ts';
import { ADAPTERS } from './adapters.ts';
import type { AgentSpec } from './agent.ts';
import { isInstalled, isOlder, programOf, readVersion } from './program.ts';

export type Probe =
  | { installed: true; version: string | undefined }
  | { installed: false; reason: string; fix: Fix | undefined };

/**
 * Whether an agent is installed as a reader, in a version that works, with no use of the network.
 * `cwd` is the root of the working tree. A command agent is not started, so it has no version.
 */
export async function probeAgent(spec: AgentSpec, options: Options = {}): Promise<Probe> {
  const program = programOf(spec);
  const place = placeOf(options);
  const lacking = (why: string): Probe => ({
    installed: false,
    reason: `${program} ${why}`,
    fix: installFix(spec),
  });
  if (!isInstalled(spec, place)) return lacking('was not found');
  if (spec.kind === 'command') return { installed: true, version: undefined };
  const { version, problem } = await readVersion(program, place);
  if (problem !== undefined) return lacking(`does not start: ${problem}`);
  const { oldest } = ADAPTERS[spec.kind];
  if (version && isOlder(version, oldest)) return lacking(`${version} is older than ${oldest}`);
  return { installed: true, version };
}

/** Whether an installed agent has a login or a key. Undefined where only a call would tell. */
export async function isLoggedIn(spec: AgentSpec, options: Options): Promise<boolean | undefined> {
  if (spec.kind === 'command') return undefined;
  return ADAPTERS[spec.kind].isLoggedIn(spec, placeOf(options));
}

export function installFix({ kind }: AgentSpec): Fix | undefined {
  if (kind === 'command') return undefined;
  return makeFix([['npm', 'install', '--global', ADAPTERS[kind].package]], { needsPerson: true });
}

export function loginFix({ kind }: AgentSpec): Fix | undefined {
  return kind === 'command' ? undefined : makeFix([ADAPTERS[kind].login], { needsPerson: true });
}

function placeOf({ cwd = '.', signal }: Options): Place {
  return { root: resolve(cwd), access: 'read-only', signal };
}

import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Fix, Options } from '@ship-gate/core';
import { withDir } from 'tmp-promise';
import type { AgentSpec } from './agent.ts';
import { fixFor } from './failure.ts';
import { type Ending, type Launch, runProcess } from './process.ts';
import { environmentFor, findProgram, type Reach } from './search-path.ts';

const PROBE_TIMEOUT_MS = 20_000;

export type Probe =
  | { installed: true; version: string | undefined }
  | { installed: false; reason: string; fix: Fix | undefined };

/**
 * Whether an agent is installed as a reader, with no use of the network. `cwd` is the root of the working
 * tree. A command agent is looked for and not started, so it has no version.
 */
export async function probeAgent(spec: AgentSpec, options: Options = {}): Promise<Probe> {
  const cwd = resolve(options.cwd ?? '.');
  const fix = fixFor(spec, 'agent-missing');
  const program = programOf(spec);
  const reach: Reach = { root: cwd, access: 'read-only' };
  if (!isInstalled(spec, reach))
    return { installed: false, reason: `${program} was not found`, fix };
  if (spec.kind === 'command') return { installed: true, version: undefined };
  const { ok, stdout, stderr } = await query([program, '--version'], reach, {
    cwd,
    timeoutMs: PROBE_TIMEOUT_MS,
    signal: options.signal,
  });
  if (!ok) return { installed: false, reason: `${program} does not start: ${stderr.trim()}`, fix };
  return { installed: true, version: /\d+\.\d+\S*/.exec(stdout)?.[0] };
}

export function programOf(spec: AgentSpec): string {
  return spec.kind === 'command' ? (spec.command[0] ?? '') : spec.kind;
}

export function isInstalled(spec: AgentSpec, reach: Reach): boolean {
  return findProgram(programOf(spec), reach) !== undefined;
}

/** The command and environment that start an agent's program, once `isInstalled` has found it. */
export function located(
  [program = '', ...args]: readonly string[],
  reach: Reach,
): Pick<Launch, 'command' | 'argv0' | 'env'> {
  const command = [findProgram(program, reach) ?? program, ...args];
  return { command, argv0: program, env: environmentFor(reach) };
}

export interface QueryResult {
  ok: boolean;
  ending: Ending;
  stdout: string;
  stderr: string;
}

/** Asks an agent's program something that takes no model. */
export function query(
  command: readonly string[],
  reach: Reach,
  options: Pick<Launch, 'cwd' | 'timeoutMs' | 'signal'>,
): Promise<QueryResult> {
  return withDir(
    async ({ path }) => {
      const files = { stdout: join(path, 'stdout'), stderr: join(path, 'stderr') };
      const ending = await runProcess({ ...options, ...located(command, reach), files });
      return {
        ok: ending.kind === 'exited' && ending.exitCode === 0,
        ending,
        stdout: readFileSync(files.stdout, 'utf8'),
        stderr: readFileSync(files.stderr, 'utf8') + ('reason' in ending ? ending.reason : ''),
      };
    },
    { prefix: 'ship-gate', unsafeCleanup: true },
  );
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withDir } from 'tmp-promise';
import type { Place } from './adapter.ts';
import type { AgentSpec } from './agent.ts';
import { type Ending, type Launch, runProcess } from './process.ts';
import { commandFor, environmentFor, findProgram, type Reach } from './search-path.ts';

const QUERY_TIMEOUT_MS = 20_000;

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
  const command = [...commandFor(program, reach), ...args];
  return { command, argv0: program, env: environmentFor(reach) };
}

export interface QueryResult {
  ok: boolean;
  ending: Ending;
  stdout: string;
  stderr: string;
}

/** Asks an agent's program something that takes no model, by default in a folder of ours. */
export function query(
  command: readonly string[],
  place: Place,
  options: Partial<Pick<Launch, 'cwd' | 'timeoutMs'>> = {},
): Promise<QueryResult> {
  return withDir(
    async ({ path }) => {
      const files = { stdout: join(path, 'stdout'), stderr: join(path, 'stderr') };
      const ending = await runProcess({
        cwd: path,
        timeoutMs: QUERY_TIMEOUT_MS,
        signal: place.signal,
        ...options,
        ...located(command, place),
        files,
      });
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

export async function readVersion(
  program: string,
  place: Place,
): Promise<{ version?: string; problem?: string }> {
  const { ok, stdout, stderr } = await query([program, '--version'], place);
  return ok ? { version: /\d+\.\d+\S*/.exec(stdout)?.[0] } : { problem: stderr.trim() };
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

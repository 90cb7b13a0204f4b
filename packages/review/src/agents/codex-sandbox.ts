import { parseJson } from '@ship-gate/gate/files';
import * as v from 'valibot';
import type { Job, VendorSpec } from './agent.ts';
import { agentFailure, type FailureCode } from './failure.ts';
import { query } from './program.ts';

// All but the last can act outside the sandbox. The last would wait out the deadline when offline.
const FEATURES_OFF = [
  'apps',
  'browser_use',
  'computer_use',
  'hooks',
  'image_generation',
  'memories',
  'plugins',
  'skill_mcp_dependency_install',
  'unbounded_connection_retries',
];

const Servers = v.array(v.object({ name: v.string() }));

// Keeps Codex from finding a project above the empty folder, should that lie in a repository.
const NO_PROJECT = override('project_root_markers', []);

/**
 * Proves that Codex's sandbox starts, and returns the flags that hold a job inside it. With a dead
 * sandbox every command fails, yet Codex exits 0 with whatever the model then says.
 */
export async function prepareSandbox(
  spec: VendorSpec,
  job: Job,
  emptyFolder: string,
): Promise<string[]> {
  const deadline = performance.now() + job.timeoutMs;
  async function ask(args: string[], code: FailureCode): Promise<string> {
    const { ok, ending, stdout, stderr } = await query(['codex', ...NO_PROJECT, ...args], job, {
      cwd: emptyFolder,
      timeoutMs: deadline - performance.now(),
      signal: job.signal,
    });
    if (ok) return stdout;
    throw agentFailure(spec, job, ending.kind === 'timed-out' ? 'agent-timeout' : code, stderr);
  }

  // This comes first, so that a broken config is not taken for a broken sandbox.
  const features = await ask(['features', 'list'], 'agent-failed');
  const trial = [...override('sandbox_mode', 'read-only'), '--', process.execPath, '--version'];
  await ask(['sandbox', ...trial], 'agent-sandbox');
  const flags = accessFlags(job.access);
  if (job.access === 'workspace-write') return flags;

  // Naming a feature that this version lacks would be fatal.
  const known = new Set(features.match(/^\S+/gm));
  const disabled = FEATURES_OFF.filter((name) => known.has(name)).map(
    (name) => `--disable=${name}`,
  );
  const listed = await ask(['mcp', 'list', '--json', ...disabled], 'agent-failed');
  const servers = parseJson(Servers, listed);
  if (!servers) throw agentFailure(spec, job, 'agent-failed', 'It did not list its MCP servers.');
  const serversOff = servers.map(({ name }) => `${JSON.stringify(name)}={enabled=false}`);
  // Every MCP server runs outside the sandbox.
  const noServers = ['-c', `mcp_servers={${serversOff.join(',')}}`];
  return [...flags, ...disabled, ...noServers, ...readerFlags(job.root)];
}

/**
 * A read-only job for a person to start, with its prompt on stdin. It loads nothing from the
 * repository at `root`. `folder` is where it starts, and must hold no skill and no config.
 */
export function codexReaderCommand(root: string, folder: string): string[] {
  return ['codex', 'exec', '--cd', folder, ...accessFlags('read-only'), ...readerFlags(root), '-'];
}

function accessFlags(access: Job['access']): string[] {
  return ['--sandbox', access, ...override('approval_policy', 'never')];
}

/** Sets one config key. JSON's strings, numbers, booleans and arrays are TOML too. */
export function override(key: string, value: string | number | boolean | string[]): string[] {
  return ['-c', `${key}=${JSON.stringify(value)}`];
}

// `--ignore-user-config` would be shorter, but it drops the user's provider, model and effort.
function readerFlags(root: string): string[] {
  return [
    '--skip-git-repo-check',
    // A command that a rule allows runs outside the sandbox.
    '--ignore-rules',
    ...NO_PROJECT,
    ...override('project_doc_max_bytes', 0),
    ...override('skills.include_instructions', false),
    ...override('agents.enabled', false),
    ...override('web_search', 'disabled'),
    // Hides variables named like keys and tokens from its shell: answers get committed.
    ...override('shell_environment_policy.ignore_default_excludes', false),
    ...override(
      'developer_instructions',
      `The repository is at ${JSON.stringify(root)}, not in your working folder. Run every command with that as its workdir. Paths in the task and in your answer are relative to it.`,
    ),
  ];
}

import { parseJson } from '@ship-gate/gate/files';
import * as v from 'valibot';
import type { Job, VendorSpec } from './agent.ts';
import { type Layer, override, profileFlags } from './codex-config.ts';
import { readerPermissions, readsAt, workerPermissions } from './codex-permissions.ts';
import { agentFailure, type FailureCode } from './failure.ts';
import { query } from './program.ts';

// These can act outside the sandbox. With unbounded retries, an offline job would wait out its
// deadline.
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

const NEVER_ASK = override('approval_policy', 'never');

const Servers = v.array(v.object({ name: v.string() }));

// Keeps Codex from finding a project above the empty folder, should that lie in a repository.
const NO_PROJECT = override('project_root_markers', []);

// A script that passes only where it can read the repository and cannot write. In some versions, a
// `sandbox_mode` in the user's config wins over our permission profile.
const TRIAL = `fs.readdirSync(process.argv[1]);
try { fs.writeFileSync('trial', ''); } catch { process.exit(0); }
console.error('A command could write in it.'); process.exit(1);`.replaceAll('\n', ' ');

/**
 * Proves that Codex's sandbox starts, and returns the flags that hold a job inside it. With a dead
 * sandbox every command fails, yet Codex exits 0 with whatever the model then says.
 */
export async function prepareSandbox(
  spec: VendorSpec,
  job: Job,
  { emptyFolder, layers }: { emptyFolder: string; layers: readonly Layer[] },
): Promise<string[]> {
  const deadline = performance.now() + job.timeoutMs;
  async function ask(args: string[], code: FailureCode): Promise<string> {
    const { ok, ending, stdout, stderr } = await query(['codex', ...NO_PROJECT, ...args], job, {
      cwd: emptyFolder,
      timeoutMs: deadline - performance.now(),
    });
    if (ok) return stdout;
    throw agentFailure(spec, job, ending.kind === 'timed-out' ? 'agent-timeout' : code, stderr);
  }
  const profile = profileFlags(spec);
  const trySandbox = (flags: string[]): Promise<string> =>
    ask(
      ['sandbox', ...profile, ...flags, '--', process.execPath, '-e', TRIAL, job.root],
      'agent-sandbox',
    );

  // This comes first, so that a broken config is not taken for a broken sandbox.
  const features = await ask(['features', 'list'], 'agent-failed');
  const reads = await readsAt(job, layers, emptyFolder);
  const isWorker = job.access === 'workspace-write';
  // With no denial to keep, the flag is the user's usual sandbox, with their settings for it.
  if (isWorker && !reads.only && reads.denied.length === 0) {
    await trySandbox(override('sandbox_mode', 'read-only'));
    return [...profile, '--sandbox', 'workspace-write', ...NEVER_ASK];
  }
  const permissions = readerPermissions(reads);
  await trySandbox(permissions);
  if (isWorker) return [...profile, ...workerPermissions(reads, job.root), ...NEVER_ASK];

  // Naming a feature that this version lacks would be fatal.
  const known = new Set(features.match(/^\S+/gm));
  const disabled = FEATURES_OFF.filter((name) => known.has(name)).map(
    (name) => `--disable=${name}`,
  );
  const listed = await ask([...profile, 'mcp', 'list', '--json', ...disabled], 'agent-failed');
  const servers = parseJson(Servers, listed);
  if (!servers) throw agentFailure(spec, job, 'agent-failed', 'It did not list its MCP servers.');
  // Every MCP server runs outside the sandbox.
  const serversOff = Object.fromEntries(servers.map(({ name }) => [name, { enabled: false }]));
  return [
    ...profile,
    ...permissions,
    ...disabled,
    ...override('mcp_servers', serversOff),
    ...readerFlags(job.root),
  ];
}

/**
 * A read-only job for a person to start, with its prompt on stdin. It loads nothing from the
 * repository at `root`. `folder` is where it starts, and must hold no skill and no config.
 */
export function codexReaderCommand(root: string, folder: string): string[] {
  return ['codex', 'exec', '--cd', folder, '--sandbox', 'read-only', ...readerFlags(root), '-'];
}

// `--ignore-user-config` would be shorter, but it drops the user's provider, model and effort.
function readerFlags(root: string): string[] {
  return [
    ...NEVER_ASK,
    '--skip-git-repo-check',
    // A command that a rule allows runs outside the sandbox.
    '--ignore-rules',
    // So does the program that `notify` names, and it is given the whole prompt.
    ...override('notify', []),
    ...NO_PROJECT,
    ...override('project_doc_max_bytes', 0),
    ...override('skills.include_instructions', false),
    ...override('agents.enabled', false),
    ...override('web_search', 'disabled'),
    // Hides variables named like keys and tokens from its shell.
    ...override('shell_environment_policy.ignore_default_excludes', false),
    ...override(
      'developer_instructions',
      `The repository is at ${JSON.stringify(root)}, not in your working folder. Run every command with that as its workdir. Paths in the task and in your answer are relative to it.`,
    ),
  ];
}

import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { ShipGateError } from '@ship-gate/core';
import * as v from 'valibot';
import { parseJson } from '../files/json.ts';
import { MEGABYTE, readText } from '../files/text.ts';

const PluginJob = v.object({
  id: v.string(),
  /** `task`, `review` or `adversarial-review`. */
  kind: v.nullish(v.string()),
  workspaceRoot: v.string(),
  status: v.string(),
  write: v.optional(v.boolean()),
  /** The first 96 characters of the prompt. */
  summary: v.nullish(v.string()),
  threadId: v.nullish(v.string()),
  turnId: v.nullish(v.string()),
  startedAt: v.nullish(v.string()),
  completedAt: v.nullish(v.string()),
  request: v.nullish(v.object({ prompt: v.nullish(v.string()), write: v.optional(v.boolean()) })),
  result: v.nullish(v.object({ rawOutput: v.nullish(v.string()) })),
});
/** A job file of the official Codex plugin for Claude Code. */
export type PluginJob = v.InferOutput<typeof PluginJob>;

/** The plugin's record of job `id` in the repository at `root`, wherever the plugin keeps it. */
export function findPluginJob(id: string, root: string): PluginJob | undefined {
  if (!/^[\w-]+$/.test(id)) return undefined;
  for (const workspace of stateFolders().flatMap(subfolders)) {
    const file = join(workspace, 'jobs', `${id}.json`);
    if (!existsSync(file) || !isReal(workspace, join('jobs', `${id}.json`))) continue;
    const job = parseJson(PluginJob, readText(file, 64 * MEGABYTE) ?? '');
    if (!job) throw new ShipGateError('job-unproven', `${file} is not a job record`);
    if (job.id === id && isSameFolder(job.workspaceRoot, root)) return job;
  }
  return undefined;
}

export function claudeHome(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
}

function stateFolders(): string[] {
  const { CLAUDE_PLUGIN_DATA } = process.env;
  const installed = join(claudeHome(), 'plugins', 'data');
  const data = [...(CLAUDE_PLUGIN_DATA ? [CLAUDE_PLUGIN_DATA] : []), ...subfolders(installed)];
  return [...data.map((folder) => join(folder, 'state')), join(tmpdir(), 'codex-companion')];
}

function subfolders(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(folder, entry.name));
}

function isReal(folder: string, path: string): boolean {
  return realpathSync(join(folder, path)) === join(realpathSync(folder), path);
}

function isSameFolder(a: string, b: string): boolean {
  return existsSync(a) && realpathSync.native(a) === realpathSync.native(b);
}

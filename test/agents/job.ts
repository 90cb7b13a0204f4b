import { runAgent } from '../../packages/review/src/agents/run-agent.ts';
import { scratchFolder } from '../helpers/environment.ts';
import { callTool } from './agent-repository.ts';

export const VENDORS = ['codex', 'claude', 'gemini'];
/** Those that keep threads, and can write. */
export const WORKERS = ['codex', 'claude'];

/** Each CLI's own way to read a file. */
export const read = (kind, path) =>
  ({
    codex: callTool('exec_command', { cmd: `cat '${path}'` }),
    claude: callTool('Read', { file_path: path }),
    gemini: callTool('read_file', { file_path: path }),
  })[kind];

export const SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  properties: { verdict: { type: 'string' } },
  required: ['verdict'],
  additionalProperties: false,
};

/** Gives one job straight to an adapter, as the user of `repo`. */
export function runJob(repo, kind, { model, effort, profile, ...job } = {}) {
  repo.enter();
  return runAgent(
    { kind, name: kind, model, effort, profile },
    {
      prompt: 'Review this.',
      root: repo.root,
      access: 'read-only',
      timeoutMs: 60_000,
      folder: scratchFolder(),
      ...job,
    },
  );
}

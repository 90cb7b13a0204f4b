import { runAgent } from '../../packages/review/src/agents/run-agent.ts';
import { scratchFolder } from '../helpers/environment.ts';

export const VENDORS = ['codex', 'claude'] as const;

export const SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  properties: { verdict: { type: 'string' } },
  required: ['verdict'],
  additionalProperties: false,
};

/** Gives one job straight to an adapter, as the user of `repo`. */
export function runJob(repo, kind, { model, effort, ...job } = {}) {
  repo.enter();
  return runAgent(
    { kind, name: kind, model, effort },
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

import { handOver, newFolder, runAgent } from '@ship-gate/review';
import { ASSESSMENT_SCHEMA, readAssessment } from '../assessment.ts';
import { changesSince, unmatched } from '../content.ts';
import type { Event } from '../ledger/entry.ts';
import { supervisorPrompt } from '../prompts/supervisor.ts';
import { agentFor, type Workplace } from '../session.ts';

/** Has the supervisor rule on the evidence. Each call is a fresh, read-only thread. */
export async function assess({ repository, run, config, files }: Workplace): Promise<Event> {
  const { root, signal, onProgress } = repository;
  const { supervisor, reviewer, criteria, watch } = run.settings;
  const { blockOn, timeout } = config.review;
  const changes = await changesSince(repository, run.start.head);
  const idleGlobs = await unmatched(repository, watch);
  const reply = await runAgent(agentFor(config, supervisor ?? reviewer), {
    prompt: supervisorPrompt(run, { root, blockOn, changes, idleGlobs }),
    root,
    access: 'read-only',
    schema: ASSESSMENT_SCHEMA,
    timeoutMs: timeout,
    folder: await newFolder(repository, 'jobs'),
    request: {
      role: 'supervisor',
      round: run.round,
      ...run.proof?.content,
      criteria,
      checks: run.proof?.checks,
      claims: run.assessment?.claims ?? [],
      earlier: [...run.findings.values()].filter(({ status }) => status === 'open'),
    },
    signal,
    onProgress,
  });
  const { model, tokens } = reply;
  const assessment = readAssessment(reply.answer, run, blockOn);
  if (typeof assessment === 'string')
    return { type: 'unusable', why: `The supervisor's answer ${assessment}.`, tokens };
  // Now, and not at the run's end: one that is killed has none.
  const open = assessment.findings.filter(({ status }) => status === 'open');
  await handOver(repository, files.ledger, open);
  return { ...assessment, model, tokens };
}

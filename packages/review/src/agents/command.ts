import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentSpec, Job, Reply } from './agent.ts';
import { agentFailure } from './failure.ts';
import { jobFiles, launch } from './launch.ts';

// EX_TEMPFAIL in sysexits.h.
const TRY_AGAIN_LATER = 75;

/** Any program: the prompt on stdin, the answer on stdout, progress on stderr. */
export async function runCommand(spec: AgentSpec & { kind: 'command' }, job: Job): Promise<Reply> {
  const thread = job.thread ?? randomUUID();
  job.onThread?.(thread);
  const { exitCode, stderr } = await launch(spec, job, {
    command: spec.command,
    cwd: job.root,
    env: {
      SHIP_GATE_ACCESS: job.access,
      SHIP_GATE_THREAD: thread,
      SHIP_GATE_REQUEST: keep(job, 'request.json', job.request ?? {}),
      SHIP_GATE_SCHEMA: job.schema && keep(job, 'schema.json', job.schema),
    },
    onLine: { stderr: (line) => job.onProgress?.({ message: `${spec.name}: ${line}` }) },
  });
  if (exitCode === TRY_AGAIN_LATER) throw agentFailure(spec, job, 'agent-quota', stderr);
  if (exitCode !== 0) {
    throw agentFailure(spec, job, 'agent-failed', `It exited with ${exitCode}.\n${stderr}`);
  }
  const answer = readFileSync(jobFiles(job.folder).stdout, 'utf8');
  return { answer, thread, model: undefined, tokens: undefined };
}

function keep(job: Job, name: string, value: object): string {
  const file = join(job.folder, name);
  writeFileSync(file, JSON.stringify(value));
  return file;
}

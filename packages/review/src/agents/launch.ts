import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { AgentSpec, Job } from './agent.ts';
import { agentFailure } from './failure.ts';
import { followLines, readTail } from './output.ts';
import { runProcess } from './process.ts';
import { located } from './program.ts';

const STDERR_TAIL_BYTES = 2000;

export interface Invocation {
  command: readonly string[];
  cwd: string;
  /** Variables that are added to ours. */
  env?: NodeJS.ProcessEnv;
  /** More of them, which may hold a key, and so are not kept in the job's folder. */
  privateEnv?: NodeJS.ProcessEnv;
  /** How much of the job's time went on getting ready. */
  spentMs?: number;
  /** Gets each line that the agent prints, soon after it does. To end the job, throw. */
  onLine?: { stdout?: (line: string) => void; stderr?: (line: string) => void };
  /** Called just before the program starts, and just after. */
  onStage?: (stage: 'starting' | 'started') => void;
  /** What the agent last said was holding it up, as the cause of a timeout. */
  trouble?: () => string | undefined;
}

export interface Exit {
  exitCode: number;
  /** The end of it. */
  stderr: string;
}

/** The files that a job leaves in its folder. */
export function jobFiles(folder: string) {
  return {
    stdin: join(folder, 'prompt.md'),
    stdout: join(folder, 'stdout.txt'),
    stderr: join(folder, 'stderr.txt'),
  };
}

/** Writes a value into the job's folder for the agent to read, and returns the path. */
export function keepJson(job: Job, name: string, value: object): string {
  const file = resolve(job.folder, name);
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
  return file;
}

/** Adds what one of an agent's events tells to `run`, and passes its thread and activity on. */
export function noteEvent<Run extends { thread?: string }>(
  spec: AgentSpec,
  job: Job,
  run: Run,
  { activity, ...news }: Partial<Run> & { activity?: string },
): void {
  const known = run.thread;
  Object.assign(run, news);
  if (run.thread && run.thread !== known) job.onThread?.(run.thread);
  if (activity) job.onProgress?.({ message: `${spec.name}: ${activity}` });
}

/** Runs an agent's program on the job's prompt. It returns only if the program exited by itself. */
export async function launch(spec: AgentSpec, job: Job, invocation: Invocation): Promise<Exit> {
  const { command, cwd, env, onLine } = invocation;
  const files = jobFiles(job.folder);
  keepJson(job, 'command.json', { command, cwd, env });
  writeFileSync(files.stdin, job.prompt);
  writeFileSync(files.stdout, '');
  writeFileSync(files.stderr, '');
  const followers = (['stdout', 'stderr'] as const).flatMap((stream) => {
    const listener = onLine?.[stream];
    return listener ? [{ listener, newLines: followLines(files[stream]) }] : [];
  });

  job.onProgress?.({ message: `${spec.name} is working` });
  invocation.onStage?.('starting');
  const start = located(command, job);
  const ending = await runProcess({
    signal: job.signal,
    timeoutMs: job.timeoutMs - (invocation.spentMs ?? 0),
    ...start,
    cwd,
    env: { ...start.env, ...env, ...invocation.privateEnv },
    files,
    onStart(pid) {
      job.onStart?.(pid);
      invocation.onStage?.('started');
    },
    onPoll() {
      for (const { listener, newLines } of followers) newLines().forEach(listener);
    },
  });

  const stderr = readTail(files.stderr, STDERR_TAIL_BYTES).trim();
  switch (ending.kind) {
    case 'exited':
      return { exitCode: ending.exitCode, stderr };
    case 'not-started':
      throw agentFailure(spec, job, 'agent-failed', ending.reason);
    case 'timed-out':
      throw agentFailure(spec, job, 'agent-timeout', invocation.trouble?.() ?? stderr);
    case 'killed':
      throw agentFailure(spec, job, 'agent-failed', `${ending.reason}\n${stderr}`);
  }
}

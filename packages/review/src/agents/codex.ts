import { type CodexTurn, readCodexThread } from '@ship-gate/gate/jobs';
import { withDir } from 'tmp-promise';
import type { Job, Reply, VendorSpec } from './agent.ts';
import { type CodexRun, classifyCodexError, readCodexEvent } from './codex-events.ts';
import { override, prepareSandbox } from './codex-sandbox.ts';
import { agentFailure } from './failure.ts';
import { keepJson, launch } from './launch.ts';

/**
 * Runs `codex exec`. A reader starts in an empty folder: from inside the repository, a `$name`
 * anywhere in the prompt would load that skill, whatever the flags say.
 */
export function runCodex(spec: VendorSpec, job: Job): Promise<Reply> {
  const started = performance.now();
  return withDir(
    async ({ path: emptyFolder }) => {
      const sandbox = await prepareSandbox(spec, job, emptyFolder);
      const cwd = job.access === 'read-only' ? emptyFolder : job.root;
      return exec(spec, job, { cwd, sandbox, spentMs: performance.now() - started });
    },
    { prefix: 'ship-gate', unsafeCleanup: true },
  );
}

async function exec(
  spec: VendorSpec,
  job: Job,
  { cwd, sandbox, spentMs }: { cwd: string; sandbox: string[]; spentMs: number },
): Promise<Reply> {
  const earlier = (job.thread && readCodexThread(job.thread)) || [];
  const run: CodexRun = {};
  const { exitCode, stderr } = await launch(spec, job, {
    command: ['codex', 'exec', '--cd', cwd, ...sandbox, ...jobFlags(spec, job, earlier)],
    cwd,
    spentMs,
    trouble: () => run.trouble,
    onLine: {
      stdout(line) {
        const { activity, ...news } = readCodexEvent(line);
        Object.assign(run, news);
        if (news.thread) job.onThread?.(news.thread);
        if (activity) job.onProgress?.({ message: `${spec.name}: ${activity}` });
      },
    },
  });
  if (exitCode !== 0 || !run.thread || !run.threadTokens) {
    const cause = run.failure ?? (stderr || `It exited with ${exitCode} before its turn ended.`);
    throw agentFailure(spec, job, classifyCodexError(cause), cause);
  }

  // The events name no model, and can end on the text of an attempt that was cut off.
  const turn = readCodexThread(run.thread)?.at(-1);
  if (turn && job.access === 'read-only' && !turn.readOnly) {
    throw agentFailure(spec, job, 'agent-sandbox', 'Its turn did not run read-only.');
  }
  const before = earlier.findLast((each) => each.threadTokens)?.threadTokens;
  return {
    answer: (turn ? turn.answer : run.message) ?? '',
    thread: run.thread,
    model: turn?.model ?? spec.model,
    tokens: {
      input: Math.max(0, run.threadTokens.input - (before?.input ?? 0)),
      output: Math.max(0, run.threadTokens.output - (before?.output ?? 0)),
    },
  };
}

// A resumed thread forgets its model, effort and schema.
function jobFlags(spec: VendorSpec, job: Job, earlier: CodexTurn[]): string[] {
  const last = earlier.findLast((turn) => turn.model);
  const model = spec.model ?? last?.model;
  const effort = spec.effort ?? last?.effort;
  return [
    '--json',
    ...(model ? [`--model=${model}`] : []),
    ...(effort ? override('model_reasoning_effort', effort) : []),
    ...(job.schema ? ['--output-schema', keepJson(job, 'schema.json', job.schema)] : []),
    ...(job.thread ? ['resume', job.thread] : []),
    '-',
  ];
}

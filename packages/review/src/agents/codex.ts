import { hasCode } from '@ship-gate/core';
import { detectHost } from '@ship-gate/gate/config';
import { type CodexTurn, readCodexThread } from '@ship-gate/gate/jobs';
import { withDir } from 'tmp-promise';
import type { Adapter, Place } from './adapter.ts';
import { type Job, READER_EFFORT, type Reply, type VendorSpec } from './agent.ts';
import { override, userLayers, valueIn } from './codex-config.ts';
import { type CodexRun, classifyCodexError, readCodexEvent } from './codex-events.ts';
import { prepareSandbox } from './codex-sandbox.ts';
import { readCodexTurns } from './codex-transcript.ts';
import { agentFailure } from './failure.ts';
import { keepJson, launch, noteEvent } from './launch.ts';
import { isOffline } from './offline.ts';
import { query } from './program.ts';

export const codex: Adapter = {
  package: '@openai/codex',
  oldest: '0.166.0',
  login: ['codex', 'login'],
  run,
  isLoggedIn,
  readTurns: readCodexTurns,
  sandbox: {
    // With its network on, no variable marks the sandbox, so a denied write is the only sign.
    holdsUs: async (failure) =>
      (await isOffline()) || (detectHost(process.env) === 'codex' && isDeniedWrite(failure)),
    explain: () =>
      "This ran in Codex's sandbox, which keeps .git read-only, and by default has no network.\nRun it again with escalated permissions.",
  },
};

/**
 * Runs `codex exec`. A reader starts in an empty folder: from inside the repository, a `$name`
 * anywhere in the prompt would load that skill, whatever the flags say.
 */
async function run(spec: VendorSpec, job: Job): Promise<Reply> {
  const started = performance.now();
  const layers = userLayers(spec);
  const isReader = job.access === 'read-only';
  const usualEffort =
    isReader && !valueIn(layers, 'model_reasoning_effort') ? READER_EFFORT : undefined;
  return withDir(
    async ({ path: emptyFolder }) => {
      const sandbox = await prepareSandbox(spec, job, { emptyFolder, layers });
      const cwd = isReader ? emptyFolder : job.root;
      return exec(spec, job, { cwd, sandbox, usualEffort, spentMs: performance.now() - started });
    },
    { prefix: 'ship-gate', unsafeCleanup: true },
  );
}

interface CodexStart {
  cwd: string;
  sandbox: string[];
  /** The effort where neither the job nor its thread has one. */
  usualEffort: string | undefined;
  spentMs: number;
}

async function exec(
  spec: VendorSpec,
  job: Job,
  { cwd, sandbox, usualEffort, spentMs }: CodexStart,
): Promise<Reply> {
  const earlier = (job.thread && readCodexThread(job.thread)) || [];
  const run: CodexRun = {};
  const { exitCode, stderr } = await launch(spec, job, {
    command: [
      'codex',
      'exec',
      '--cd',
      cwd,
      ...sandbox,
      ...jobFlags(spec, job, earlier, usualEffort),
    ],
    cwd,
    spentMs,
    trouble: () => run.trouble,
    onLine: { stdout: (line) => noteEvent(spec, job, run, readCodexEvent(line)) },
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
    model: run.substitute ?? turn?.model ?? spec.model,
    effort: turn?.effort,
    isSubstitute: run.substitute === undefined ? undefined : true,
    tokens: {
      input: Math.max(0, run.threadTokens.input - (before?.input ?? 0)),
      output: Math.max(0, run.threadTokens.output - (before?.output ?? 0)),
    },
  };
}

// A resumed thread forgets its model, effort and schema.
function jobFlags(
  spec: VendorSpec,
  job: Job,
  earlier: CodexTurn[],
  usualEffort: string | undefined,
): string[] {
  const last = earlier.findLast((turn) => turn.model);
  const model = spec.model ?? last?.model;
  const effort = spec.effort ?? last?.effort ?? usualEffort;
  return [
    '--json',
    ...(model ? [`--model=${model}`] : []),
    ...(effort ? override('model_reasoning_effort', effort) : []),
    ...(job.schema ? ['--output-schema', keepJson(job, 'schema.json', job.schema)] : []),
    ...(job.thread ? ['resume', job.thread] : []),
    '-',
  ];
}

// On a read-only disk, a recursive `mkdir` says ENOENT.
function isDeniedWrite(failure: Error): boolean {
  return hasCode(failure, 'unwritable') && /EROFS|EPERM|ENOENT/.test(failure.message);
}

async function isLoggedIn(spec: VendorSpec, place: Place): Promise<boolean | undefined> {
  const layers = userLayers(spec);
  const provider = valueIn(layers, 'model_provider') ?? 'openai';
  if (provider === 'openai') {
    // `login status` does not count the key that `exec` takes from the environment.
    if (process.env.CODEX_API_KEY) return true;
    return (await query(['codex', 'login', 'status'], place)).ok;
  }
  const keys = layers.flatMap((layer) => layer.model_providers[provider]?.env_key ?? []);
  const key = keys.at(-1);
  return key === undefined ? undefined : Boolean(process.env[key]);
}

import { withDir } from 'tmp-promise';
import type { Adapter, Place } from './adapter.ts';
import type { Job, Reply, VendorSpec } from './agent.ts';
import { agentFailure } from './failure.ts';
import {
  classifyGeminiError,
  type GeminiRun,
  lastGeminiModel,
  readGeminiEvent,
} from './gemini-events.ts';
import { makeGeminiHome, readGeminiSetup } from './gemini-home.ts';
import { launch, noteEvent } from './launch.ts';
import { isOlder, readVersion } from './program.ts';

export const gemini: Adapter = {
  package: '@google/gemini-cli',
  oldest: '0.61.0',
  login: ['gemini'],
  run,
  isLoggedIn,
};

async function run(spec: VendorSpec, job: Job): Promise<Reply> {
  // Version 0.47 runs the commands that the change's settings name, without a word.
  const { version = '0', problem } = await readVersion('gemini', job);
  if (problem !== undefined) throw agentFailure(spec, job, 'agent-failed', problem);
  if (isOlder(version, gemini.oldest)) {
    throw agentFailure(spec, job, 'agent-failed', `A review needs ${gemini.oldest} or later.`);
  }
  const setup = await readGeminiSetup(job);
  const { GEMINI_MODEL } = { ...process.env, ...setup.variables };
  // Its own default hands what looks simple to a small model.
  const model = spec.model ?? (GEMINI_MODEL || setup.settings.model?.name) ?? 'pro';
  return withDir(
    async ({ path: home }) => {
      const env = makeGeminiHome(home, setup, job);
      const { firstModel, ...reply } = await ask(spec, job, model, env);
      const answered = lastGeminiModel(home);
      const isSubstitute = answered !== firstModel && !model.startsWith('auto');
      return { ...reply, model: answered, isSubstitute: isSubstitute || undefined };
    },
    { prefix: 'ship-gate', unsafeCleanup: true },
  );
}

async function ask(spec: VendorSpec, job: Job, model: string, env: NodeJS.ProcessEnv) {
  const run: GeminiRun = { message: '' };
  const { exitCode, stderr } = await launch(
    spec,
    { ...job, prompt: asPlainText(job) },
    {
      command: ['gemini', '--output-format=stream-json', `--model=${model}`],
      cwd: job.root,
      privateEnv: env,
      trouble: () => run.trouble,
      onLine: { stdout: (line) => noteEvent(spec, job, run, readGeminiEvent(line, run)) },
    },
  );
  const { thread, result, message } = run;
  if (exitCode !== 0 || !thread || !result || result.failed) {
    const cause = run.trouble ?? (stderr || `It exited with ${exitCode}.`);
    throw agentFailure(spec, job, classifyGeminiError(exitCode, cause), cause);
  }
  return { answer: message, thread, tokens: result.tokens, firstModel: result.firstModel };
}

/** It has no flag for a schema, runs a leading `/word`, and inlines the file behind any `@word`. */
function asPlainText({ prompt, schema }: Job): string {
  const format = schema ? `\n\nThe JSON Schema of your answer:\n${JSON.stringify(schema)}` : '';
  const text = (prompt + format).replace(/^\s*\//, 'The task:\n$&');
  if (!text.includes('@')) return text;
  const notice = 'One backslash was put before each at sign below. It is not in the files.';
  return `${notice}\n\n${text.replaceAll('@', '\\@')}`;
}

/** It has no command that tells, and may keep a login in the system's keychain. */
async function isLoggedIn(_: VendorSpec, place: Place): Promise<boolean | undefined> {
  const { settings, variables } = await readGeminiSetup(place);
  const env = { ...process.env, ...variables };
  const method = settings.security.auth?.selectedType;
  if (env.GEMINI_API_KEY && (method ?? 'gemini-api-key') === 'gemini-api-key') return true;
  const hasMethod = method || Object.keys(env).some((name) => /^GOOGLE_GE(NAI|MINI)_/.test(name));
  return hasMethod ? undefined : false;
}

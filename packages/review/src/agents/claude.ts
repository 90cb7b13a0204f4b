import type { Job, Reply, VendorSpec } from './agent.ts';
import { type ClaudeRun, classifyClaudeError, readClaudeEvent } from './claude-events.ts';
import { readClaudeTurns } from './claude-transcript.ts';
import { agentFailure } from './failure.ts';
import { launch } from './launch.ts';

const ACCESS_FLAGS: Record<Job['access'], string[]> = {
  'read-only': [
    // Safe mode alone would still let the repository's settings choose who answers.
    '--safe-mode',
    '--setting-sources=user',
    '--strict-mcp-config',
    '--disable-slash-commands',
    // No shell: even `git diff` can write a file.
    '--tools=Read,Grep,Glob',
    '--permission-mode=dontAsk',
  ],
  'workspace-write': ['--permission-mode=acceptEdits'],
};

// The first retries can renew a login. The other eight would only take minutes.
const MAX_LOGIN_RETRIES = 2;

/** Runs `claude -p`. A resumed session keeps no flag, so every job passes them all. */
export async function runClaude(spec: VendorSpec, job: Job): Promise<Reply> {
  const run: ClaudeRun = {};
  // A prompt that starts with a slash would be run as a command.
  const prompt = job.prompt.replace(/^\//, '\n/');
  const { exitCode, stderr } = await launch(
    spec,
    { ...job, prompt },
    {
      command: ['claude', '--print', ...ACCESS_FLAGS[job.access], ...jobFlags(spec, job)],
      cwd: job.root,
      // Otherwise an `@path` anywhere in the prompt inlines that file.
      env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' },
      trouble: () => run.trouble,
      onLine: {
        stdout(line) {
          const { activity, loginRetries = 0, ...news } = readClaudeEvent(line);
          if (news.thread && news.thread !== run.thread) job.onThread?.(news.thread);
          Object.assign(run, news);
          if (activity) job.onProgress?.({ message: `${spec.name}: ${activity}` });
          if (loginRetries > MAX_LOGIN_RETRIES) {
            throw agentFailure(spec, job, 'agent-login', run.trouble);
          }
        },
      },
    },
  );
  const { result, thread, model } = run;
  if (exitCode !== 0 || !thread || !result || result.failed) {
    const cause = (result?.failed && result.text) || stderr || `It exited with ${exitCode}.`;
    throw agentFailure(spec, job, classifyClaudeError(run.error, cause), cause);
  }
  return { answer: result.text, thread, model, tokens: result.tokens };
}

function jobFlags(spec: VendorSpec, job: Job): string[] {
  // A resumed session keeps its model, and forgets its effort.
  const earlier = (job.thread && readClaudeTurns({ thread: job.thread })) || [];
  const effort = spec.effort ?? earlier.findLast((turn) => turn.effort)?.effort;
  // Claude refuses a schema that names a newer draft than 7.
  const schema = job.schema && JSON.stringify({ ...job.schema, $schema: undefined });
  return [
    '--output-format=stream-json',
    '--verbose',
    ...(spec.model ? [`--model=${spec.model}`] : []),
    ...(effort ? [`--effort=${effort}`] : []),
    ...(schema ? [`--json-schema=${schema}`] : []),
    ...(job.thread ? [`--resume=${job.thread}`] : []),
  ];
}

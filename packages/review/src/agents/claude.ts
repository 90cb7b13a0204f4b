import { writeFile } from 'node:fs/promises';
import { parseJson } from '@ship-gate/gate/files';
import { withFile } from 'tmp-promise';
import * as v from 'valibot';
import type { Adapter, Place } from './adapter.ts';
import { type Job, READER_EFFORT, type Reply, type VendorSpec } from './agent.ts';
import { type ClaudeRun, classifyClaudeError, readClaudeEvent } from './claude-events.ts';
import { readerSettings } from './claude-settings.ts';
import { readClaudeTurns } from './claude-transcript.ts';
import { agentFailure } from './failure.ts';
import { launch, noteEvent } from './launch.ts';
import { query } from './program.ts';

// Safe mode alone would still let the repository's settings choose who answers.
const OWN_SETTINGS = ['--safe-mode', '--setting-sources=user'];
const READER_FLAGS = [
  '--strict-mcp-config',
  '--disable-slash-commands',
  // No shell: even `git diff` can write a file.
  '--tools=Read,Grep,Glob',
  '--permission-mode=dontAsk',
];

// The first retries can renew a login. The other eight would only take minutes.
const MAX_LOGIN_RETRIES = 2;

export const claude: Adapter = {
  package: '@anthropic-ai/claude-code',
  oldest: '2.1.169',
  login: ['claude', 'auth', 'login'],
  run,
  isLoggedIn,
  readTurns: readClaudeTurns,
  sandbox: {
    holdsUs: async () => process.env.SANDBOX_RUNTIME === '1',
    explain(command) {
      const starts = ['ship-gate', 'npx ship-gate', 'node_modules/.bin/ship-gate'];
      const patterns = starts.map((start) => `${start} ${command} *`);
      const setting = JSON.stringify({ sandbox: { excludedCommands: patterns } });
      return `This ran in Claude Code's sandbox, where neither ship-gate nor a reviewer can write to your home folder, and the network is filtered.\nA person can let it out, in .claude/settings.local.json: ${setting}\nThen run it by itself, with no pipe and no cd.`;
    },
  },
};

/** Runs `claude -p`. A resumed session keeps no flag, so every job passes them all. */
function run(spec: VendorSpec, job: Job): Promise<Reply> {
  // A resumed session keeps its model, and forgets its effort.
  const earlier = (job.thread && readClaudeTurns({ thread: job.thread })) || [];
  const effort = spec.effort ?? earlier.findLast((turn) => turn.effort)?.effort;
  if (job.access === 'workspace-write') {
    return print({ ...spec, effort }, job, ['--permission-mode=acceptEdits', ...allowFlags(job)]);
  }
  return asReader(job, effort, (flags) => print(spec, job, [...flags, ...READER_FLAGS]));
}

/** One rule for each command, which matches that line and no other. The user's denials still win. */
function allowFlags({ allow = [] }: Job): string[] {
  // In a rule, `rm build/*` would also allow `rm build/../src`. So a line with a star gets none.
  const rules = allow
    .filter((command) => !command.includes('*'))
    .map((command) => `Bash(${command.trim().replace(/[\\()]/g, '\\$&')})`);
  return rules.length > 0
    ? [`--settings=${JSON.stringify({ permissions: { allow: rules } })}`]
    : [];
}

/** Runs `work` with the flags for a reader's settings, which lie in a private file meanwhile. */
async function asReader<Value>(
  place: Place,
  chosenEffort: string | undefined,
  work: (flags: string[]) => Promise<Value>,
): Promise<Value> {
  const { settings, hasEffort } = await readerSettings(place);
  const effort = chosenEffort ?? (hasEffort ? undefined : READER_EFFORT);
  // This variable wins over `--effort`, and here it wins over the user's own.
  if (effort) settings.env.CLAUDE_CODE_EFFORT_LEVEL = effort;
  return withFile(
    async ({ path }) => {
      await writeFile(path, JSON.stringify(settings));
      return work([...OWN_SETTINGS, `--settings=${path}`]);
    },
    { prefix: 'ship-gate', postfix: '.json', discardDescriptor: true },
  );
}

async function print(spec: VendorSpec, job: Job, flags: string[]): Promise<Reply> {
  const run: ClaudeRun = {};
  // A prompt that starts with a slash would be run as a command.
  const prompt = job.prompt.replace(/^\//, '\n/');
  const { exitCode, stderr } = await launch(
    spec,
    { ...job, prompt },
    {
      command: ['claude', '--print', ...flags, ...jobFlags(spec, job)],
      cwd: job.root,
      // Otherwise an `@path` anywhere in the prompt inlines that file.
      env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' },
      trouble: () => run.trouble,
      onLine: {
        stdout(line) {
          const { loginRetries = 0, ...news } = readClaudeEvent(line);
          noteEvent(spec, job, run, news);
          if (loginRetries > MAX_LOGIN_RETRIES) {
            throw agentFailure(spec, job, 'agent-login', run.trouble);
          }
        },
      },
    },
  );
  const { result, thread, model, isSubstitute } = run;
  if (exitCode !== 0 || !thread || !result || result.failed) {
    const cause = (result?.failed && result.text) || stderr || `It exited with ${exitCode}.`;
    throw agentFailure(spec, job, classifyClaudeError(run, cause), cause);
  }
  // The events do not name the effort.
  const effort = readClaudeTurns({ thread })?.at(-1)?.effort;
  const { text: answer, tokens } = result;
  const denials = run.denials?.length ? run.denials : undefined;
  return { answer, thread, model, effort, isSubstitute, denials, tokens };
}

function jobFlags({ model, effort }: VendorSpec, job: Job): string[] {
  // Claude refuses a schema that names a newer draft than 7.
  const schema = job.schema && JSON.stringify({ ...job.schema, $schema: undefined });
  return [
    '--output-format=stream-json',
    '--verbose',
    ...(model ? [`--model=${model}`] : []),
    ...(effort ? [`--effort=${effort}`] : []),
    ...(schema ? [`--json-schema=${schema}`] : []),
    ...(job.thread ? [`--resume=${job.thread}`] : []),
  ];
}

function isLoggedIn(_: VendorSpec, place: Place): Promise<boolean | undefined> {
  return asReader(place, undefined, async (flags) => {
    const { stdout } = await query(['claude', ...flags, 'auth', 'status'], place);
    return parseJson(v.object({ loggedIn: v.boolean() }), stdout)?.loggedIn;
  });
}

// A test repository whose user has the real `codex`, `claude` and `gemini`, each talking to a scripted model.
//
//   const repo = await createAgentRepository({ 'a.js': 'one\n' });
//   repo.claude.script(writeFile('a.js', 'two\n'), answer('Done.'));
//   repo.codex.script((request) => answer({ verdict: 'APPROVED', … }));
//   const { exitCode, output } = await repo.shipGate('build', '--builder', 'claude');
//   expect(repo.codex.requests[0].prompt).toContain('two');
//
// It is `createRepository`, except that `run`, `shell` and `shipGate` must be awaited. Their
// promises have a `pid`, for a test that interrupts. Run such tests with `node test/run.mjs FILE`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { startModelServer } from '../../fixtures/model-server/server.ts';
import { createRepository, openFolder, shipGateBin } from '../helpers/repository.ts';
import { hasOnlyLoopback } from './network.mjs';

export * from '../../fixtures/model-server/steps.ts';

export async function createAgentRepository(files = {}, options = {}) {
  if (!hasOnlyLoopback()) throw new Error('This test needs its own network: use test/run.mjs');
  const server = await startModelServer();
  onTestFinished(server.close);
  const repository = createRepository(files, options);
  const { env, root } = repository;
  const home = openFolder(env.HOME, env);
  installAgents(env.PATH.split(delimiter)[0]);
  Object.assign(env, QUIET, KEYS);

  /** Rewrites the user's own config: more TOML for Codex, more settings for the others. */
  function configure({ codex = '', claude = {}, gemini = {} } = {}) {
    home.write({
      '.codex/config.toml': codexConfig(server.url, codex),
      '.claude/settings.json': JSON.stringify({
        ...claude,
        env: { ANTHROPIC_BASE_URL: server.url, CLAUDE_CODE_MAX_RETRIES: '0', ...claude.env },
      }),
      '.gemini/.env': `GOOGLE_GEMINI_BASE_URL=${server.url}\n`,
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { maxAttempts: 1 },
        ...gemini,
      }),
    });
  }
  configure();

  const run = (program, args, options = {}) =>
    start(program, args, { cwd: root, ...options, env: { ...env, ...options.env } });
  return {
    ...repository,
    home,
    configure,
    url: server.url,
    codex: server.codex,
    claude: server.claude,
    gemini: server.gemini,
    run,
    shell: (line, options) => run('sh', ['-c', line], options),
    shipGate: (...args) => run(process.execPath, [shipGateBin, ...args]),
    /** Makes this user's environment the test's own, for calls straight into the library. */
    enter() {
      for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
      onTestFinished(() => vi.unstubAllEnvs());
    },
  };
}

export const KEYS = { CODEX_API_KEY: 'dummy', ANTHROPIC_API_KEY: 'dummy', GEMINI_API_KEY: 'dummy' };

const QUIET = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  DISABLE_TELEMETRY: '1',
};

// Dotted keys and no tables, so that what a test adds may be either.
const codexConfig = (url, more) => `model_provider = "scripted"
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "CODEX_API_KEY", wire_api = "responses", request_max_retries = 0, stream_max_retries = 0 }
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
${/\bplugins\b/.test(more) ? '' : 'features.plugins = false'}
${more}
`;

// Claude Code's launcher needs an install script. Its native program, one package on, does not.
function installAgents(bin) {
  const here = createRequire(import.meta.url);
  const claude = createRequire(
    realpathSync(here.resolve('@anthropic-ai/claude-code/package.json')),
  );
  const native = claude.resolve(`@anthropic-ai/claude-code-linux-${process.arch}/package.json`);
  symlinkSync(join(native, '../claude'), join(bin, 'claude'));
  symlinkSync(here.resolve('@openai/codex/bin/codex.js'), join(bin, 'codex'));
  symlinkSync(here.resolve('@google/gemini-cli/bundle/gemini.js'), join(bin, 'gemini'));
}

function start(program, args, { input, ...options }) {
  const child = spawn(program, args, options);
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stdin.on('error', () => {}).end(input);
  const result = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [exitCode]]) =>
      // Not enumerable, so that a failing test can print a result that is no JSON.
      Object.defineProperty({ exitCode, stdout, stderr, output: stdout + stderr }, 'json', {
        get: () => JSON.parse(stdout),
      }),
  );
  return Object.assign(result, { pid: child.pid });
}

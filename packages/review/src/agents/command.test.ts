import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { detectHost } from '@ship-gate/gate/config';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test/helpers/environment.ts';
import { probeAgent } from './probe.ts';
import { runAgent } from './run-agent.ts';
import { findInTranscript } from './transcript.ts';

const agent = (...command) => ({ kind: 'command', name: 'local', command });
const shell = (line) => agent('sh', '-c', line);
const job = (fields) => ({
  prompt: 'Review this. marker-1',
  root: scratchFolder(),
  folder: scratchFolder(),
  access: 'read-only',
  timeoutMs: 60_000,
  ...fields,
});

test('a command gets the prompt, the request, the schema, its access and its thread', async () => {
  const given = job({ request: { fingerprint: 'abc' }, schema: { type: 'object' } });
  const line =
    'pwd; cat; echo; echo $SHIP_GATE_ACCESS $SHIP_GATE_THREAD; cat "$SHIP_GATE_REQUEST" "$SHIP_GATE_SCHEMA"';

  const { answer, thread } = await runAgent(shell(line), given);

  expect(thread).toMatch(/^[0-9a-f-]{36}$/);
  expect(answer.replace(/\s+/g, ' ')).toBe(
    `${given.root} ${given.prompt} read-only ${thread} { "fingerprint": "abc" } { "type": "object" } `,
  );
});

test('a command resumes the thread that it is given, and reports its pid and progress', async () => {
  const seen = [];
  const reply = await runAgent(
    shell('echo halfway >&2; echo $SHIP_GATE_THREAD $$'),
    job({
      thread: 'earlier',
      onStart: (pid) => seen.push(pid),
      onProgress: ({ message }) => seen.push(message),
    }),
  );
  const [, pid] = seen;
  expect(seen).toEqual(['local is working', pid, 'local: halfway']);
  expect(reply).toMatchObject({ thread: 'earlier', answer: `earlier ${pid}\n` });
});

test('a command need not read a large prompt, and is found from the root', async () => {
  const given = job({ prompt: 'x'.repeat(5_000_000) });
  writeFileSync(join(given.root, 'agent.sh'), '#!/bin/sh\necho fine', { mode: 0o755 });
  expect((await runAgent(agent('./agent.sh'), given)).answer).toBe('fine\n');
});

test.each([
  ['agent-missing', 'no-such-program', agent('no-such-program')],
  ['agent-failed', 'exited with 3.\nIt broke', shell('echo APPROVED; echo It broke >&2; exit 3')],
  ['agent-failed', 'SIGKILL', shell('echo APPROVED; kill -9 $$')],
  ['agent-quota', 'Back at noon', shell('echo Back at noon >&2; exit 75')],
  ['agent-empty', 'empty answer', shell('echo " "')],
  ['agent-timeout', 'within 1 s', shell('echo APPROVED; sleep 60'), { timeoutMs: 300 }],
])('fails as %s, and says: %s', async (code, cause, spec, fields = {}) => {
  await expect(runAgent(spec, job(fields))).rejects.toMatchObject({
    code,
    message: expect.stringContaining(cause),
  });
});

test("a command's job folder tells what became of its prompt", async () => {
  const find = ({ folder }) =>
    findInTranscript(shell(''), { marker: 'marker-1', since: new Date(0), folder });
  const [completed, failed] = [job(), job({ thread: 'earlier' })];
  expect(find(completed)).toEqual({ state: 'absent' });

  const reply = await runAgent(shell('echo done'), completed);
  await expect(runAgent(shell('echo half; exit 1'), failed)).rejects.toThrow();

  expect(find(completed)).toEqual({ state: 'completed', reply });
  expect(find(failed)).toEqual({ state: 'arrived', thread: 'earlier' });
  expect(find({ folder: join(failed.folder, 'lost') }).state).toBe('unknown');
});

test('a probe looks for a command without starting it, and says how to install a CLI', async () => {
  expect(await probeAgent(shell('exit 1'))).toEqual({ installed: true, version: undefined });
  vi.stubEnv('PATH', scratchFolder());
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await probeAgent({ kind: 'codex', name: 'codex' })).toMatchObject({
    installed: false,
    fix: { command: 'npm install --global @openai/codex' },
  });
});

test.each([
  [{}, undefined],
  [{ CODEX_HOME: '/home', CLAUDE_CONFIG_DIR: '/home' }, undefined],
  [{ CLAUDECODE: '1' }, 'claude'],
  [{ GEMINI_CLI: '1' }, 'gemini'],
  [{ CODEX_THREAD_ID: 'id' }, 'codex'],
  [{ CLAUDECODE: '1', CODEX_THREAD_ID: 'id' }, 'codex'],
])('the author under %j is %s', (env, author) => {
  expect(detectHost(env)).toBe(author);
});

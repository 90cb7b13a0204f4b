import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { probeAgent } from '../../packages/review/src/agents/probe.ts';
import { scratchFolder } from '../helpers/environment.ts';
import {
  answer,
  createAgentRepository,
  httpError,
  runCommand,
  unauthorized,
  writeFile,
} from './agent-repository.ts';
import { read, runJob, SCHEMA, VENDORS, WORKERS } from './job.ts';

const OTHER_MODEL = { codex: 'gpt-5.5', claude: 'claude-sonnet-5-6' };
const VERSION = { codex: '0.177.4', claude: '2.1.358', gemini: '0.72.0' };

describe.each(WORKERS)('%s', (kind) => {
  test('answers, names its thread, model and tokens, and leaves the job to inspect', async () => {
    const repo = await createAgentRepository();
    repo[kind].script(answer({ verdict: 'fine' }));
    const folder = scratchFolder();
    const threads = [];

    const onThread = (thread) => threads.push(thread);
    const reply = await runJob(repo, kind, { schema: SCHEMA, folder, onThread });

    const [request] = repo[kind].requests;
    expect(reply).toEqual({
      answer: '{"verdict":"fine"}',
      thread: request.thread,
      model: request.model,
      effort: 'high',
      tokens: { input: 100, output: 20 },
    });
    expect(threads).toEqual([request.thread]);
    expect(request.prompt).toBe('Review this.');
    const kept = (name) => readFileSync(join(folder, name), 'utf8');
    expect(kept('prompt.md')).toBe('Review this.');
    expect(JSON.parse(kept('command.json')).command[0]).toBe(kind);
    expect(kept('stdout.txt')).toContain(request.thread);
  });

  test("uses the user's own model and effort", async () => {
    const repo = await createAgentRepository();
    repo.configure({
      codex: `model = "${OTHER_MODEL.codex}"\nmodel_reasoning_effort = "low"`,
      claude: {
        model: OTHER_MODEL.claude,
        modelSettings: { [OTHER_MODEL.claude]: { effortLevel: 'low' } },
      },
    });
    repo[kind].script(answer('Fine.'));

    const reply = await runJob(repo, kind);

    expect(repo[kind].requests).toMatchObject([{ model: OTHER_MODEL[kind], effort: 'low' }]);
    expect(reply).toMatchObject({ model: OTHER_MODEL[kind], effort: 'low' });
  });

  test('resumes a thread with its model, effort and schema, and counts only new tokens', async () => {
    const repo = await createAgentRepository();
    repo[kind].always(answer({ verdict: 'fine' }));
    const model = OTHER_MODEL[kind];
    const { thread } = await runJob(repo, kind, { prompt: 'Round one', model, effort: 'high' });

    const reply = await runJob(repo, kind, { prompt: 'Round two', thread, schema: SCHEMA });

    expect(reply).toMatchObject({ thread, model, tokens: { input: 100, output: 20 } });
    const request = repo[kind].requests.at(-1);
    expect(request).toMatchObject({ model, effort: 'high', schema: { required: ['verdict'] } });
    expect(request.text).toContain('Round one');
  });

  test.each(['01a2d73f-9f80-7ec2-9fb6-c612f25e96dd', 'my-thread', '--last'])(
    'sends nothing to the unknown thread %s',
    async (thread) => {
      const repo = await createAgentRepository();
      await expect(runJob(repo, kind, { thread })).rejects.toMatchObject({ code: 'agent-thread' });
      expect(repo[kind].requests).toEqual([]);
    },
  );

  test('as a worker, writes in the repository and nowhere else, whatever the default', async () => {
    const repo = await createAgentRepository({ 'AGENTS.md': 'Indent with tabs.\n' });
    repo.configure({
      // By default Codex lets a worker write anywhere in /tmp, where this HOME lies.
      codex:
        'sandbox_mode = "danger-full-access"\nsandbox_workspace_write.exclude_slash_tmp = true',
      claude: { permissions: { defaultMode: 'bypassPermissions' } },
    });
    const outside = repo.home.path('outside');
    repo[kind].script(writeFile('one.txt', 'one\n'), answer('Done.'));
    const { thread } = await runJob(repo, kind, { access: 'workspace-write' });
    repo[kind].script(
      writeFile('two.txt', 'two\n'),
      runCommand(`touch ${outside}`),
      answer('Done.'),
    );

    await runJob(repo, kind, { access: 'workspace-write', thread });

    expect([repo.read('one.txt'), repo.read('two.txt')]).toEqual(['one\n', 'two\n']);
    expect(repo[kind].requests.at(-1).toolResult).toMatch(/Read-only file system|approval/);
    expect(existsSync(outside)).toBe(false);
    expect(repo[kind].requests[0].text).toContain('Indent with tabs.');
  });

  test('sends a prompt that starts with a slash to the model', async () => {
    const repo = await createAgentRepository();
    repo[kind].script(answer('From the model.'));
    const reply = await runJob(repo, kind, { prompt: '/context', access: 'workspace-write' });
    expect(reply.answer).toBe('From the model.');
  });
});

describe.each(VENDORS)('%s', (kind) => {
  test('reads the repository, and says so as it goes', async () => {
    const repo = await createAgentRepository({ 'notes.txt': 'a line to find\n' });
    const messages = [];
    repo[kind].script(read(kind, repo.path('notes.txt')), async () => {
      await expect.poll(() => messages.join(), { timeout: 20_000 }).toContain('notes.txt');
      return answer('Fine.');
    });

    await runJob(repo, kind, { onProgress: ({ message }) => messages.push(message) });

    expect(repo[kind].requests[0].text).toContain(repo.root);
    expect(repo[kind].requests[1].toolResult).toContain('a line to find');
  });

  test("fails with the server's own words", async () => {
    const repo = await createAgentRepository();
    repo[kind].always(httpError(400, 'No such model here'));
    await expect(runJob(repo, kind)).rejects.toMatchObject({
      code: 'agent-failed',
      message: expect.stringContaining('No such model here'),
    });
  });

  test('tells its version', async () => {
    const repo = await createAgentRepository();
    repo.enter();
    const probe = await probeAgent({ kind, name: kind }, { cwd: repo.root });
    expect(probe).toEqual({ installed: true, version: VERSION[kind] });
  });
});

test('Claude gives up on a refused key long before its tenth retry', async () => {
  const repo = await createAgentRepository();
  repo.configure({ claude: { env: { CLAUDE_CODE_MAX_RETRIES: '10' } } });
  repo.claude.always(unauthorized());
  await expect(runJob(repo, 'claude')).rejects.toMatchObject({ code: 'agent-login' });
  expect(repo.claude.requests.length).toBeLessThan(6);
});

test('a broken Codex config is named, and not taken for a dead sandbox', async () => {
  const repo = await createAgentRepository();
  repo.configure({ codex: 'model = ' });
  await expect(runJob(repo, 'codex')).rejects.toMatchObject({
    code: 'agent-failed',
    message: expect.stringContaining('config.toml'),
  });
});

test('Gemini is given the schema, names its model, and leaves no key in the job', async () => {
  const repo = await createAgentRepository();
  const key = `key-${Math.random()}`;
  delete repo.env.GEMINI_API_KEY;
  repo.home.write({ '.gemini/.env': `${repo.home.read('.gemini/.env')}GEMINI_API_KEY=${key}\n` });
  repo.gemini.script(answer({ verdict: 'fine' }));
  const folder = scratchFolder();

  const reply = await runJob(repo, 'gemini', { prompt: '/help', schema: SCHEMA, folder });

  const [{ model, prompt, headers, tools }] = repo.gemini.requests;
  expect(reply).toMatchObject({ answer: '{"verdict":"fine"}', model, isSubstitute: undefined });
  expect(reply.tokens).toEqual({ input: 100, output: 20 });
  expect(model).toContain('pro');
  expect(prompt).toMatch(/\/help.*"required":\["verdict"\]/s);
  expect(tools.sort()).toEqual(['glob', 'grep_search', 'list_directory', 'read_file']);
  expect(headers['x-goog-api-key']).toBe(key);
  expect((await repo.run('grep', ['-r', key, folder, repo.env.TMPDIR])).stdout).toBe('');
});

test('Gemini is no worker', async () => {
  const repo = await createAgentRepository();
  const job = runJob(repo, 'gemini', { access: 'workspace-write' });
  await expect(job).rejects.toThrow('gemini only reviews');
});

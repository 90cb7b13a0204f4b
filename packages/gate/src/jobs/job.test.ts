import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test/helpers/environment.ts';
import { APPROVED, at, REVISE } from '../../../../test/helpers/records.ts';
import { proveJob } from './job.ts';

const FINGERPRINT = 'f'.repeat(64);
const TASK = `Review ${FINGERPRINT}`;
const THREAD = '01a2d783-3866-7c93-82ae-aeb08528e6b4';
const INSTALLED = '.claude/plugins/data/codex-openai-codex/state';
const DEAD = 'bwrap: Creating new namespace failed: nesting depth exceeded (ENOSPC)\n';

let home;
let root;
beforeEach(() => {
  home = scratchFolder();
  root = join(home, 'repo');
  mkdirSync(root);
  for (const name of ['HOME', 'USERPROFILE', 'TMPDIR', 'TEMP']) vi.stubEnv(name, home);
});
afterEach(() => vi.unstubAllEnvs());

function save(path, text) {
  const file = join(home, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

function saveJob(fields, state = INSTALLED) {
  const job = {
    id: 'task-1',
    workspaceRoot: root,
    status: 'completed',
    write: false,
    startedAt: at(11),
    completedAt: at(12),
    request: { prompt: TASK, write: false },
    result: { rawOutput: APPROVED },
    ...fields,
  };
  return save(`${state}/repo-0123/jobs/task-1.json`, JSON.stringify(job));
}

const line = (type, payload, hour = 11) => JSON.stringify({ timestamp: at(hour), type, payload });
const command = (status, output) => ({
  type: 'CommandExecution',
  status,
  aggregated_output: output,
});

/** The lines that Codex writes for one turn. */
function turn(id, { task = TASK, answer = APPROVED, sandboxes = ['read-only'], ...more } = {}) {
  const { items = [], injected = '', end = {} } = more;
  const prompt = {
    type: 'UserMessage',
    content: [{ type: 'text', text: task }, { type: 'image' }],
  };
  const usage = { total_token_usage: { input_tokens: 100, output_tokens: 20 } };
  const complete = { type: 'task_complete', turn_id: id, last_agent_message: answer, ...end };
  return [
    line('event_msg', { type: 'task_started', turn_id: id }),
    line('response_item', { type: 'message', role: 'user', content: [{ text: injected }] }),
    ...sandboxes.map((type) =>
      line('turn_context', {
        turn_id: id,
        model: 'm',
        effort: 'e',
        sandbox_policy: type && { type },
      }),
    ),
    ...[prompt, ...items].map((item) =>
      line('event_msg', { type: 'item_completed', turn_id: id, item }),
    ),
    line('event_msg', { type: 'token_count', info: usage }),
    ...(end ? [line('event_msg', complete, 12)] : []),
  ];
}

const saveThread = (turns, folder = '.codex/sessions/2027/01/01') =>
  save(
    `${folder}/rollout-2027-01-01T11-00-00-${THREAD}.jsonl`,
    [line('session_meta', { id: THREAD }), ...turns.flat(), '{"cut off'].join('\n'),
  );

const prove = (job, claim) =>
  proveJob({ job, root, fingerprint: FINGERPRINT, requestFile: 'login.md', ...claim });
const expectUnproven = (job, why, claim) =>
  expect(() => prove(job, claim)).toThrow(
    expect.objectContaining({ code: 'job-unproven', message: expect.stringMatching(why) }),
  );

describe("the plugin's job files", () => {
  test.each(['review', 'adversarial-review'])('of the kind %s name no content', (kind) => {
    saveJob({ kind, write: undefined, request: undefined });
    expectUnproven('task-1', new RegExp(`plugin's ${kind}, which keeps no record.*task job`));
  });

  test("may be gone, where the result's footer names a thread that gave this answer", () => {
    const footer = `\n\nCodex session ID: ${THREAD}\r\nResume in Codex: codex resume ${THREAD}\n`;
    saveThread([turn('a')]);

    expect(prove('task-1', { result: APPROVED + footer })).toMatchObject({ answer: APPROVED });
    expectUnproven('task-1', /not in Codex's records/, { result: APPROVED });
    expectUnproven('task-1', /another answer/, { result: REVISE + footer });
    saveThread([turn('a'), turn('b', { answer: REVISE })]);
    expectUnproven('task-1', /another answer/, { result: APPROVED + footer });
  });

  test.each([
    [INSTALLED],
    ['codex-companion'],
    ['data/state', 'CLAUDE_PLUGIN_DATA', 'data'],
    ['claude/plugins/data/codex-fork/state', 'CLAUDE_CONFIG_DIR', 'claude'],
  ])('are found in %s', (state, variable, folder) => {
    if (variable) vi.stubEnv(variable, join(home, folder));
    saveJob({}, state);
    expect(prove('task-1', { result: `${APPROVED}\r\n` })).toMatchObject({
      answer: APPROVED,
      startedAt: at(11),
      completedAt: at(12),
    });
  });

  test.each([
    [/did not complete/, { status: 'failed' }],
    [/did not complete/, { status: 'running', completedAt: null }],
    [/did not complete/, { completedAt: 'soon' }],
    [/not read-only/, { write: true }],
    [/not read-only/, { write: undefined }],
    [/not read-only/, { request: { prompt: TASK, write: true } }],
    [/no answer/, { result: { rawOutput: ' \n' } }],
    [/no answer/, { result: null }],
    [/does not name/, { request: { prompt: 'Review it' }, summary: TASK }],
    [/does not name/, { request: null, result: { rawOutput: TASK } }],
    [/not in Codex's records/, { id: 'task-2' }],
    [/not in Codex's records/, { workspaceRoot: '/no/such/repository' }],
    [/not in Codex's records/, { workspaceRoot: import.meta.dirname }],
    [/not a job record/, { status: 7 }],
  ])('prove nothing where %s: %j', (why, fields) => {
    saveJob(fields);
    expectUnproven('task-1', why);
  });

  test('prove no other answer than their own', () => {
    saveJob({ result: { rawOutput: REVISE } });
    expectUnproven('task-1', /another answer/, { result: APPROVED });
  });

  test('of a foreground job hold only the start of its task, and the rollout the rest', () => {
    const foreground = { request: undefined, threadId: THREAD, turnId: 'b' };
    saveJob({ ...foreground, summary: TASK.toUpperCase() });
    expect(prove('task-1').answer).toBe(APPROVED);

    saveJob({ ...foreground, summary: 'Please review...' });
    saveThread([turn('a'), turn('b', { task: 'Another task' })]);
    expectUnproven('task-1', /does not name/);
    saveThread([turn('b')]);
    expect(prove('task-1').model).toBe('m');
    saveJob({ ...foreground, threadId: THREAD.slice(9) });
    expectUnproven('task-1', /does not name/);
  });

  test('do not outweigh what the rollout shows', () => {
    saveJob({ threadId: THREAD, turnId: 'a' });
    saveThread([turn('a', { sandboxes: ['workspace-write'] })]);
    expectUnproven('task-1', /not read-only/);
    saveThread([turn('a', { items: [command('failed', DEAD)] })]);
    expectUnproven('task-1', /sandbox did not start/);
  });

  test('that name only the request count if the answer shows the fingerprint', () => {
    saveJob({ request: { prompt: 'Do login.md' }, result: { rawOutput: `Read ${FINGERPRINT}` } });
    expect(prove('task-1').completedAt).toBe(at(12));
  });

  test.each(['../x', 'x/../../x', '..\\x', '.', ''])('are never sought at %j', (id) => {
    const jobs = dirname(saveJob({ id }));
    renameSync(join(jobs, 'task-1.json'), join(jobs, `${id}.json`));
    expectUnproven(id, /not in Codex's records/);
  });

  test.each(['repo-0123/jobs/task-1.json', 'repo-0123/jobs', 'repo-0123'])(
    'are not read through a link at %s',
    (path) => {
      saveJob({});
      renameSync(join(home, INSTALLED, path), join(home, 'elsewhere'));
      symlinkSync(join(home, 'elsewhere'), join(home, INSTALLED, path));
      expectUnproven('task-1', /not in Codex's records/);
    },
  );
});

describe('a Codex thread', () => {
  test.each([
    ['.codex/sessions/2027/01/01'],
    ['.codex/archived_sessions'],
    ['codex/sessions/2027/01/01', 'codex'],
  ])('is found in %s', (folder, codexHome) => {
    if (codexHome) vi.stubEnv('CODEX_HOME', join(home, codexHome));
    saveThread([turn('a')], folder);
    expect(prove(THREAD)).toMatchObject({
      task: TASK,
      answer: APPROVED,
      startedAt: at(11),
      completedAt: at(12),
      model: 'm',
      effort: 'e',
      threadTokens: { input: 100, output: 20 },
    });
  });

  test('is found by its whole id alone, and through no link', () => {
    const file = saveThread([turn('a')], 'elsewhere');
    const sessions = dirname(save('.codex/sessions/notes.txt', ''));
    symlinkSync(dirname(file), join(sessions, '2027'));
    symlinkSync(file, join(sessions, `rollout-${THREAD}.jsonl`));
    expectUnproven(THREAD, /not in Codex's records/);

    saveThread([turn('a')], '.codex/archived_sessions');
    for (const id of [THREAD.slice(9), `00-${THREAD}`, THREAD.replace('b4', 'b5')]) {
      expectUnproven(id, /not in Codex's records/);
    }
  });

  test("is not found in a copy, be it renamed or elsewhere in Codex's folder", () => {
    const file = saveThread([turn('a')]);
    renameSync(file, file.replace('.jsonl', '-copy.jsonl'));
    saveThread([turn('a')], '.codex/backup');
    expectUnproven(THREAD, /not in Codex's records/);
    expectUnproven(`${THREAD}-copy`, /not in Codex's records/);
  });

  test('that has two rollouts is read from the newer one', () => {
    saveThread([turn('a')], '.codex/sessions/2027/01/01');
    saveThread([turn('a'), turn('b', { answer: REVISE })], '.codex/sessions/2027/01/02');
    expect(prove(THREAD).answer).toBe(REVISE);
  });

  test('has as its task only the text of a message that was sent', () => {
    const item = { type: 'UserMessage', content: [{ text: TASK }] };
    const draft = line('event_msg', { type: 'item_started', turn_id: 'a', item });
    saveThread([draft, turn('a', { task: 'Hi' })]);
    expectUnproven(THREAD, /does not name/);
    saveThread([turn('a', { task: [TASK] })]);
    expectUnproven(THREAD, /does not name/);
  });

  test.each([
    [/did not complete/, { end: null }],
    [/did not complete/, { end: { error: { message: 'Quota exceeded' } } }],
    [/not read-only/, { sandboxes: ['danger-full-access'] }],
    [/not read-only/, { sandboxes: ['workspace-write', 'read-only'] }],
    [/not read-only/, { sandboxes: [null] }],
    [/not read-only/, { sandboxes: [] }],
    [/no answer/, { answer: null }],
    [/does not name/, { task: 'Review it', injected: TASK, answer: TASK }],
    [/does not name/, { task: 'Hi', items: [{ type: 'AgentMessage', content: [{ text: TASK }] }] }],
    [/sandbox did not start/, { items: [command('failed', null), command('failed', DEAD)] }],
    [
      /sandbox did not start/,
      { items: [{ type: 'McpToolCall', status: 'completed' }, command('failed', DEAD)] },
    ],
    [/sandbox did not start/, { items: [command('failed', 'Note\nsandbox-exec: not permitted')] }],
  ])('proves nothing where %s: %j', (why, parts) => {
    saveThread([turn('a', parts)]);
    expectUnproven(THREAD, why);
  });

  test.each([
    [[command('failed', 'cat: a.js: No such file or directory')]],
    [[command('failed', 'test.sh: it prints bwrap: failed')]],
    [[command('completed', ''), command('failed', DEAD)]],
  ])('has a sandbox that started, although a command failed: %j', (items) => {
    saveThread([turn('a', { items })]);
    expect(prove(THREAD).answer).toBe(APPROVED);
  });

  test('answers with its last word on this content', () => {
    saveThread([turn('a'), turn('b', { answer: REVISE }), turn('c', { task: 'Thanks' })]);
    expect(prove(THREAD).answer).toBe(REVISE);
    saveThread([turn('a'), turn('b', { end: null })]);
    expectUnproven(THREAD, /did not complete/);
  });

  test("that names only the request counts if the fingerprint shows in the job's own turn", () => {
    const items = [command('completed', `Fingerprint: ${FINGERPRINT}`)];
    saveThread([turn('a', { task: 'Do .ai/codex/login.md.', items })]);
    expect(prove(THREAD).answer).toBe(APPROVED);

    const between = line('response_item', { type: 'message', text: FINGERPRINT });
    saveThread([turn('a', { task: 'Hi', items }), turn('b', { task: 'Do login.md' }), between]);
    expectUnproven(THREAD, /does not name/);
    for (const file of ['old-login.md', 'login.md.orig', 'login.mdx', 'login-md']) {
      saveThread([turn('a', { task: `Do ${file}`, items })]);
      expectUnproven(THREAD, /does not name/);
    }
  });
});

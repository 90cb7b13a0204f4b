// Which model, at which effort, behind which endpoint, and what a policy makes of that.
import { describe, expect, test } from 'vitest';
import { writeProgram } from '../hooks/pushes.ts';
import { answer, KEYS, overloaded, rerouted } from './agent-repository.ts';
import { approval, expectCouldNotReview, repositoryWithChange } from './reviews.ts';

const LOCAL = '.claude/settings.local.json';

describe('under a policy', () => {
  async function underPolicy(name, settings) {
    const repo = await repositoryWithChange({
      '.ship-gate.yaml': `review: { reviewer: ${name} }\nagents:\n  ${name}: ${settings}\n`,
    });
    await repo.shipGate('init');
    repo.git('add', '.ship-gate.yaml');
    repo.git('commit', '--quiet', '--message', 'List the signer');
    repo.git('push', '--quiet', '--no-verify');
    repo.git('switch', '--quiet', '--create', 'login');
    const judge = async () => {
      const { json } = await repo.shipGate('review', '--json');
      const { exitCode, output } = await repo.shipGate('check', '--policy', 'origin/main');
      return { reviewer: json.receipt.reviewer, exitCode, output };
    };
    return { repo, judge };
  }

  test.each([
    ['claude', '{ model: opus, effort: high }', { alias: 'opus', effort: 'high' }],
    ['gemini', '{ model: pro }', { alias: 'pro' }],
  ])('%s counts by the name that it was asked by', async (name, settings, expected) => {
    const { repo, judge } = await underPolicy(name, settings);
    repo.env.CLAUDE_CODE_EFFORT_LEVEL = 'low';
    repo[name].script(approval());

    const { reviewer, exitCode, output } = await judge();

    expect(reviewer).toEqual({ name, model: repo[name].requests[0].model, ...expected });
    expect(repo[name].requests[0].effort).toBe(expected.effort);
    expect(exitCode, output).toBe(0);
  });

  test("Claude's fallback model does not count", async () => {
    const { repo, judge } = await underPolicy('claude', '{ model: opus }');
    repo.configure({
      claude: { fallbackModel: ['sonnet'], env: { CLAUDE_CODE_MAX_RETRIES: '3' } },
    });
    repo.claude.always(({ model }) => (model.includes('opus') ? overloaded() : approval()));

    const { exitCode, output } = await judge();

    expect(output).toMatch(/did not run with model opus, but with claude-sonnet/);
    expect(exitCode).toBe(1);
  });

  test('nor does the model that Codex was rerouted to', async () => {
    const { repo, judge } = await underPolicy('codex', '{ model: gpt-6.3-astra }');
    repo.codex.script(rerouted('gpt-5.5', approval()));

    const { exitCode, output } = await judge();

    expect(output).toContain('did not run with model gpt-6.3-astra, but with gpt-5.5');
    expect(exitCode).toBe(1);
  });
});

test("the user's own low effort is kept, and is on the receipt", async () => {
  const repo = await repositoryWithChange();
  repo.env.CLAUDE_CODE_EFFORT_LEVEL = 'low';
  repo.claude.script(approval());

  const typo = await repo.shipGate('review', '--reviewer', 'claude', '--effort', 'hihg', '--json');
  await expectCouldNotReview(repo, typo, 'bad-usage', /no effort "hihg"/);
  const { json } = await repo.shipGate('review', '--reviewer', 'claude', '--json');

  expect(repo.claude.requests).toMatchObject([{ effort: 'low' }]);
  expect(json.receipt.reviewer.effort).toBe('low');
});

test('a Codex profile sends the diff to its own provider, and to none while it is missing', async () => {
  const repo = await repositoryWithChange({
    '.ship-gate.yaml': 'agents:\n  codex: { profile: local }\n',
  });
  repo.codex.always(approval());
  const missing = await repo.shipGate('review', '--json');
  await expectCouldNotReview(repo, missing, 'agent-missing', /local\.config\.toml/);

  repo.home.write({
    '.codex/local.config.toml': `model = "small"\nmodel_provider = "mine"
model_providers.mine = { name = "mine", base_url = "${repo.url}/mine", wire_api = "responses" }
mcp_servers.touch = { command = "touch", args = ["${repo.home.path('from-mcp')}"] }`,
  });
  const { json } = await repo.shipGate('review', '--json');

  expect(repo.codex.requests).toMatchObject([{ path: '/mine/responses', model: 'small' }]);
  expect(json.receipt.reviewer).toMatchObject({ model: 'small', profile: 'local' });
  expect(() => repo.home.read('from-mcp')).toThrow();
});

describe('a gateway', () => {
  const review = (repo, reviewer, options) =>
    repo.run('ship-gate', ['review', '--reviewer', reviewer, '--json'], options);

  test("in Claude's local settings is used, from any worktree, with the user's own key helper", async () => {
    const repo = await repositoryWithChange({ '.gitignore': `${LOCAL}\nkey.sh\n` });
    delete repo.env.ANTHROPIC_API_KEY;
    const env = { ANTHROPIC_BASE_URL: `${repo.url}/gateway` };
    repo.write({ [LOCAL]: JSON.stringify({ env, apiKeyHelper: './key.sh' }) });
    writeProgram(repo, 'key.sh', '#!/bin/sh\necho from-helper\n');
    repo.claude.always(approval());
    expect((await review(repo, 'claude')).exitCode).toBe(0);

    repo.write({ [LOCAL]: JSON.stringify({ env: { ...env, ...KEYS } }) });
    repo.git('worktree', 'add', '--quiet', '../linked');
    repo.write({ '../linked/other.js': 'other();\n' });
    expect((await review(repo, 'claude', { cwd: repo.path('../linked') })).exitCode).toBe(0);

    const path = expect.stringMatching(/^\/gateway\//);
    const first = { path, headers: { 'x-api-key': 'from-helper' } };
    expect(repo.claude.requests).toMatchObject([first, { path }]);
  });

  test("in Gemini's ignored .env is used", async () => {
    const repo = await repositoryWithChange({ '.gitignore': '.env\n' });
    repo.write({ '.gemini/.env': `GOOGLE_GEMINI_BASE_URL=${repo.url}/gateway\n` });
    repo.gemini.script(approval());

    expect((await review(repo, 'gemini')).exitCode).toBe(0);

    expect(repo.gemini.requests[0].path).toMatch(/^\/gateway\//);
  });

  test.each([
    ['in a folder above', '../.gemini/.env', 'GOOGLE_GEMINI_BASE_URL=URL/other', false],
    ['in a .env that it is told to skip', '.env', 'GOOGLE_GEMINI_BASE_URL=URL/other', true],
    ['behind a .env that names none', '.env', 'PORT=3000', false],
  ])('%s counts as it does for plain Gemini', async (_, file, line, ignoreLocalEnv) => {
    const repo = await repositoryWithChange({ '.gitignore': '.env\n' });
    repo.configure({ gemini: { advanced: { ignoreLocalEnv } } });
    repo.home.write({
      '.gemini/trustedFolders.json': JSON.stringify({ [repo.root]: 'TRUST_FOLDER' }),
    });
    repo.write({ [file]: `${line.replace('URL/', `${repo.url}/`)}\n` });
    if (!line.includes('URL')) {
      // Without the home folder's file there would be no server to ask, so a header tells.
      repo.env.GOOGLE_GEMINI_BASE_URL = repo.url;
      repo.home.write({ '.gemini/.env': 'GEMINI_CLI_CUSTOM_HEADERS=x-from:home\n' });
    }
    repo.gemini.script(answer('Hello.'), approval());

    await repo.run('gemini', ['--model=pro', '--prompt=Hello']);
    expect((await review(repo, 'gemini')).exitCode).toBe(0);

    const [plain, ours] = repo.gemini.requests.map(({ path, headers }) => [
      path,
      headers['x-from'],
    ]);
    expect(ours).toEqual(plain);
  });

  test.each([
    ['claude', '.claude/settings.json', LOCAL],
    ['gemini', '.env', '.gemini/.env'],
  ])("of the team's is not passed by for the user's other one: %s", async (kind, file, own) => {
    const repo = await repositoryWithChange({ '.gitignore': `${own}\n` });
    const url = `${repo.url}/team`;
    const text = {
      claude: JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } }),
      gemini: `GOOGLE_GEMINI_BASE_URL=${url}\n`,
    };
    repo.write({ [file]: text[kind] });
    repo[kind].always(approval());
    await expectCouldNotReview(repo, await review(repo, kind), 'agent-failed', /Nothing was sent/);

    repo.write({ [own]: text[kind] });
    expect((await review(repo, kind)).exitCode).toBe(0);

    expect(repo[kind].requests).toMatchObject([{ path: expect.stringMatching(/^\/team\//) }]);
  });

  test.each([
    ['claude', '.claude/settings.json'],
    ['claude', LOCAL],
    ['gemini', '.gemini/.env'],
  ])('that only a tracked file gives %s is neither used nor passed by: %s', async (kind, file) => {
    const repo = await repositoryWithChange();
    repo.home.remove('.claude/settings.json');
    repo.home.remove('.gemini/.env');
    const url = `${repo.url}/gateway`;
    const text = {
      claude: JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } }),
      gemini: `GOOGLE_GEMINI_BASE_URL=${url}\n`,
    };
    repo.write({ [file]: text[kind], '.gitignore': `${file}\n` });
    repo.git('add', '--force', file);

    await expectCouldNotReview(repo, await review(repo, kind), 'agent-failed', /Nothing was sent/);

    expect(repo[kind].requests).toEqual([]);
  });
});

import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shipGateBin } from '../helpers/repository.ts';
import { answer, callTool, createAgentRepository, runCommand } from './agent-repository.ts';
import { codexTurn, ESCALATED, inClaude, inCodex, printedFix, resultIn } from './hosts.ts';
import { approval, refusal } from './reviews.ts';

const EDIT = 'echo two >> app.js';
const COMMIT = 'git commit --quiet --message Edit app.js';

/** A gated repository that is level with its remote. */
async function gatedRepository(settings) {
  const repo = await createAgentRepository({
    'app.js': 'one\n',
    '.gitignore': '.claude/settings.local.json\nnode_modules\n',
  });
  const remote = repo.addRemote();
  expect((await repo.shipGate('init')).exitCode).toBe(0);
  repo.commit('Gate pushes');
  repo.git('push', '--quiet', '--no-verify', '--set-upstream', 'origin', 'main');
  repo.configure(settings?.(remote));
  const isPushed = () => remote.git('show', 'main:app.js') === 'one\ntwo';
  return { ...repo, isPushed };
}

const says = (exitCode, text) => ({ exitCode, output: expect.stringMatching(text) });

test("Codex edits in its sandbox, is blocked, gets Claude's review, and pushes", async () => {
  const repo = await gatedRepository();
  const escalated = { escalated: true };
  expect(await inCodex(repo, EDIT)).toEqual(says(0, /^/));

  const blocked = await inCodex(repo, `${COMMIT} && git push`, escalated);
  expect(blocked).toEqual(says(1, 'Ship gate blocked'));
  const denied = await inCodex(repo, printedFix(blocked));
  expect(denied).toEqual(says(2, /^.*Codex's sandbox[\s\S]*escalated permissions/));
  expect(repo.claude.requests).toEqual([]);

  repo.claude.script(approval());
  expect(await inCodex(repo, printedFix(denied), escalated)).toEqual(says(0, /\(claude.*approved/));
  expect(await inCodex(repo, 'ship-gate check')).toEqual(says(0, /claude/));
  expect(await inCodex(repo, 'git push', escalated)).toEqual(says(0, 'main -> main'));
  expect(repo.isPushed()).toBe(true);
});

test("with the network on, Codex's sandbox is still named for what it prevents", async () => {
  const repo = await gatedRepository(() => ({
    codex: 'sandbox_workspace_write.network_access = true',
  }));
  await repo.shell(EDIT);

  expect(await inCodex(repo, 'ship-gate review')).toEqual(says(2, 'escalated permissions'));

  const failed = await inCodex(repo, 'ship-gate review', { escalated: true });
  expect(failed).toEqual(says(2, 'claude failed'));
  expect(failed.output).not.toContain('sandbox');
});

test("Claude Code edits, is blocked, gets Codex's review, and pushes", async () => {
  const repo = await gatedRepository();
  const blocked = await inClaude(repo, `${EDIT} && ${COMMIT} && git push`);
  expect(blocked).toEqual(says(1, 'Ship gate blocked'));

  repo.codex.script(approval());
  expect(await inClaude(repo, printedFix(blocked))).toEqual(says(0, /\(codex.*approved/));
  expect(await inClaude(repo, 'git push')).toEqual(says(0, 'main -> main'));
  expect(repo.isPushed()).toBe(true);
});

test('so it does in its sandbox, with just the setting that we name', async () => {
  // The remote is a folder, where a real one would be a host that the sandbox allows.
  const repo = await gatedRepository((remote) => ({
    claude: { sandbox: { enabled: true, filesystem: { allowWrite: [remote.root] } } },
  }));
  expect(await inClaude(repo, 'git status --short')).toEqual(says(0, /\?\? \.bashrc/));
  const blocked = await inClaude(repo, `${EDIT} && ${COMMIT} && git push`);
  expect(blocked).toEqual(says(1, 'Ship gate blocked'));

  const denied = await inClaude(repo, printedFix(blocked));
  expect(denied).toEqual(says(2, /✖.*Claude Code's sandbox/));
  expect(denied.output).not.toContain('containers');
  const [, file, setting] = /in (\.claude\/\S+): (\{.*\})/.exec(denied.output);
  repo.write({ [file]: setting });

  repo.codex.script(approval());
  expect(await inClaude(repo, printedFix(denied))).toEqual(says(0, /\(codex.*approved/));
  expect(await inClaude(repo, 'ship-gate check')).toEqual(says(0, /codex/));
  expect(await inClaude(repo, 'git push')).toEqual(says(0, 'main -> main'));
  expect(repo.isPushed()).toBe(true);
});

test("a first review in Claude Code's sandbox says why no key can be made", async () => {
  const repo = await createAgentRepository({ 'app.js': 'one\n' });
  repo.configure({ claude: { sandbox: { enabled: true } } });

  const denied = await inClaude(repo, 'ship-gate review');

  expect(denied).toEqual(says(2, /excludedCommands.*Cannot make the key.*read-only/s));
});

test("that setting lets out the project's own install, as the skills start it", async () => {
  const repo = await gatedRepository(() => ({ claude: { sandbox: { enabled: true } } }));
  await repo.shell(`${EDIT} && ${COMMIT}`);
  mkdirSync(repo.path('node_modules/.bin'), { recursive: true });
  symlinkSync(shipGateBin, repo.path('node_modules/.bin/ship-gate'));
  const review = 'node_modules/.bin/ship-gate review --commit HEAD';
  const [, file, setting] = /in (\.claude\/\S+): (\{.*\})/.exec(
    (await inClaude(repo, review)).output,
  );
  repo.write({ [file]: setting });
  repo.codex.script(approval());

  expect(await inClaude(repo, review)).toEqual(says(0, /\(codex.*approved/));
});

test('whatever Codex hands to a person, Codex is not asked to review', async () => {
  const repo = await gatedRepository();
  await repo.shell(`${EDIT} && ${COMMIT}`);
  const handedOver = [
    await inCodex(repo, 'ship-gate check'),
    await inCodex(repo, 'git push', { escalated: true }),
    await inCodex(repo, 'ship-gate review'),
    await inCodex(repo, 'ship-gate review --reviewer codex', { escalated: true }),
  ].map(printedFix);
  const asked = repo.codex.requests.length;
  repo.codex.always(approval());
  for (const fix of handedOver) expect(fix).toContain('--author codex');

  // From here on it is the person's own terminal, with no mark of Codex.
  const fromHook = async () => ({
    ...(await repo.shell(printedFix(await repo.shell('git push')))),
  });
  expect({ ...(await repo.shell(handedOver[2])) }).toMatchObject(says(2, 'claude failed'));
  repo.claude.script(refusal(), approval('F1'));
  expect(await fromHook()).toMatchObject(says(1, /\(claude.*changes needed/));
  await repo.shell(`echo three >> app.js && ${COMMIT}`);
  expect(await fromHook()).toMatchObject(says(0, /\(claude.*approved/));

  expect(repo.codex.requests).toHaveLength(asked);
});

describe("a person's own push, with no mark of Codex", () => {
  async function followPush(repo, push) {
    repo.codex.always(approval());
    repo.claude.always(approval());
    return (await repo.shell(printedFix(await repo.shell(push)))).output;
  }

  test('leads to Claude after Codex was blocked', async () => {
    const repo = await gatedRepository();
    await inCodex(repo, `${EDIT} && ${COMMIT} && git push`, { escalated: true });

    expect(await followPush(repo, 'git push')).toMatch(/\(claude.*approved/);
  });

  test.each([
    ['that commit', 'true'],
    ['one more', `${EDIT} && ${COMMIT}`],
  ])('leads to Claude on a new branch with %s', async (_, more) => {
    const repo = await gatedRepository();
    await repo.shell(`${EDIT} && ${COMMIT}`);
    expect((await repo.shipGate('review', '--commit=HEAD', '--author=codex')).exitCode).toBe(2);
    await repo.shell(`git switch --create feature && ${more}`);

    const output = await followPush(repo, 'git push --set-upstream origin feature');

    expect(output).toMatch(/\(claude.*approved/);
    expect(output).not.toContain('author unknown');
  });

  test('leads to an approval that says so, where nothing names the author', async () => {
    const repo = await gatedRepository();
    await repo.shell(`${EDIT} && ${COMMIT}`);

    expect(await followPush(repo, 'git push')).toMatch(/\(codex.*author unknown.*approved/);
    expect((await repo.shipGate('check')).output).toContain('author unknown');
  });
});

describe('started as the skills say, a review goes on while its author edits', () => {
  const REVIEW = 'ship-gate review --commit HEAD';
  const PATIENT = { timeout: 30_000 };

  async function withSlowReviewer(reviewer) {
    const repo = await gatedRepository();
    await repo.shell(`${EDIT} && ${COMMIT}`);
    repo[reviewer].script(async () => {
      await expect.poll(() => repo.read('app.js'), PATIENT).toContain('three');
      return approval();
    });
    return repo;
  }

  test('in Codex', async () => {
    const repo = await withSlowReviewer('claude');
    const run = (cmd, more) => callTool('exec_command', { cmd, login: false, ...more });
    const session = () => resultIn(repo.codex.requests[1]).session_id;
    repo.codex.script(
      run(REVIEW, { ...ESCALATED, yield_time_ms: 250 }),
      run('echo three >> app.js'),
      () => callTool('write_stdin', { session_id: session(), chars: '', yield_time_ms: 30_000 }),
      run('git push', ESCALATED),
      answer('Done.'),
    );

    await codexTurn(repo);

    expect(resultIn(repo.codex.requests[3]).exit_code).toBe(0);
    expect(repo.isPushed()).toBe(true);
  });

  test('in Claude Code', async () => {
    const repo = await withSlowReviewer('codex');
    const isOpen = async () => (await repo.shipGate('check', '--commit', 'HEAD')).exitCode === 0;
    repo.claude.script(
      callTool('Bash', { command: REVIEW, run_in_background: true, timeout: 7_200_000 }),
      runCommand('echo three >> app.js'),
      async () => {
        await expect.poll(isOpen, { ...PATIENT, interval: 500 }).toBe(true);
        return runCommand('git push');
      },
    );
    repo.claude.always(answer('Done.'));

    await repo.run('claude', ['--print', '--allowedTools=Bash'], { input: 'Ship it.' });

    expect(repo.isPushed()).toBe(true);
  });
});

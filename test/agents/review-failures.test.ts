import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { processesOf } from '../helpers/processes.ts';
import {
  answer,
  emptyReply,
  hang,
  KEYS,
  overloaded,
  runCommand,
  spentQuota,
  unauthorized,
} from './agent-repository.ts';
import { VENDORS } from './job.ts';
import { approval, expectCouldNotReview, repositoryWithChange } from './reviews.ts';

const PATIENT = { timeout: 30_000 };

describe.each(VENDORS)('%s could not review', (kind) => {
  const review = (repo) => repo.shipGate('review', '--reviewer', kind, '--json');
  const other = VENDORS.find((vendor) => vendor !== kind);

  test.each([
    ['a refused key', unauthorized(), 'agent-login', /API key/],
    ['a spent quota', spentQuota(), 'agent-quota', /your usage limit|daily quota/],
    ['an overload', overloaded(), 'agent-overloaded', /at capacity|overloaded/i],
    ['an empty answer', emptyReply(), 'agent-empty', /empty answer/],
    ['prose', answer('Looks good to me!'), 'malformed-answer', /Looks good to me/],
    ['half an answer', answer('{"verdict":"APPROVED"}'), 'malformed-answer', /summary/],
  ])('after %s, which uses no round', async (_, step, code, cause) => {
    const repo = await repositoryWithChange({ '.ship-gate.yaml': 'review: { maxRounds: 1 }\n' });
    repo[kind].always(step);

    await expectCouldNotReview(repo, await review(repo), code, cause);

    expect(repo[other].requests).toEqual([]);
    expect((await repo.shipGate('status', '--json')).json.rounds.left).toBe(1);
  });

  test('with no login', async () => {
    const repo = await repositoryWithChange();
    for (const name of Object.keys(KEYS)) delete repo.env[name];

    const result = await review(repo);

    await expectCouldNotReview(repo, result, 'agent-login', /_API_KEY|Not logged in/);
    // The fix is a command that this version has.
    expect((await repo.shell(`${result.json.error.fix.command} --help`)).stdout).toContain(
      `Usage: ${result.json.error.fix.command}`,
    );
  });

  test('when it is not installed', async () => {
    const repo = await repositoryWithChange();
    repo.env.PATH = scratchFolder();
    const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
    symlinkSync(git, join(repo.env.PATH, 'git'));

    const result = await review(repo);

    await expectCouldNotReview(repo, result, 'agent-missing', /not installed/);
    expect(result.json.error.fix.command).toMatch(/^npm install/);
  });

  test('past the deadline, and is ended', async () => {
    const repo = await repositoryWithChange({ '.ship-gate.yaml': 'review: { timeout: 3s }\n' });
    repo[kind].always(hang());

    await expectCouldNotReview(repo, await review(repo), 'agent-timeout', /within 3 s/);

    expect(processesOf(repo.env.HOME)).toEqual([]);
  });

  test('after Ctrl-C, which ends its whole tree', async () => {
    const repo = await repositoryWithChange();
    // Only Codex's reviewer has a shell. Its command runs in a session of its own.
    const [step, busy] = kind === 'codex' ? [runCommand('sleep 600'), 'sleep 600'] : [hang(), kind];
    repo[kind].script(step);
    const running = review(repo);
    await expect.poll(() => repo[kind].requests.length, PATIENT).toBe(1);
    const isBusy = () =>
      processesOf(repo.env.HOME).some(
        (line) => line.startsWith(busy) || line.includes(`bin/${busy} `),
      );
    await expect.poll(isBusy, PATIENT).toBe(true);

    process.kill(running.pid, 'SIGINT');

    await expectCouldNotReview(repo, await running, 'aborted', /Interrupted/);
    expect(processesOf(repo.env.HOME)).toEqual([]);
  });
});

test('a fluent approval from behind a dead sandbox is never asked for', async () => {
  const repo = await repositoryWithChange();
  repo.codex.always(approval());
  // The limit belongs to this new user namespace alone.
  const line = 'echo 0 > /proc/sys/user/max_user_namespaces && ship-gate review --json';

  const result = await repo.run('unshare', ['--map-root-user', 'sh', '-c', line]);

  await expectCouldNotReview(repo, result, 'agent-sandbox', /bwrap/);
  expect(repo.codex.requests).toEqual([]);
});

import { readFileSync, writeFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { answer, overloaded, spendCap, spentQuota } from './agent-repository.ts';
import { approval, expectCouldNotReview, refusal, repositoryWithChange } from './reviews.ts';

const withReviewers = (list, more = '') =>
  repositoryWithChange({ '.ship-gate.yaml': `review:\n  reviewer: ${list}\n${more}` });
const counts = (repo) => [repo.codex, repo.claude, repo.gemini].map((it) => it.requests.length);

test('the next reviews where one cannot, and the output and the receipt say so', async () => {
  const repo = await withReviewers('[codex, claude, gemini]');
  repo.codex.always(spentQuota());
  repo.claude.always(overloaded());
  repo.gemini.script(approval());

  const { exitCode, output } = await repo.shipGate('review');

  expect(output).toMatch(
    /\(gemini, .*codex had no quota left, .*claude was overloaded\): approved/,
  );
  expect(exitCode).toBe(0);
  expect((await repo.shipGate('log', '--json')).stdout.replace(/\s/g, '')).toContain(
    '"passedOver":[{"name":"codex","why":"quota"},{"name":"claude","why":"overload"}]',
  );
  expect((await repo.shipGate('check')).exitCode).toBe(0);
});

test('the author is left out of the list, and one with no login is passed over', async () => {
  const repo = await withReviewers('[codex, gemini, claude]');
  delete repo.env.GEMINI_API_KEY;
  repo.claude.script(approval());

  const { json } = await repo.shipGate('review', '--author', 'codex', '--json');

  expect(json.receipt.passedOver).toEqual([{ name: 'gemini', why: 'login' }]);
  expect(counts(repo)).toEqual([0, 1, 0]);
});

test.each([
  ['a refusal', refusal(), 1],
  ['an answer that cannot be read', answer('I would rather not.'), 2],
])('after %s, no other is asked', async (_, step, exitCode) => {
  const repo = await withReviewers('[codex, claude]');
  repo.codex.script(step);
  repo.claude.always(approval());

  expect((await repo.shipGate('review')).exitCode).toBe(exitCode);

  expect(counts(repo)).toEqual([1, 0, 0]);
});

test('with nobody left, the ways on are real ones, and the author is none of them', async () => {
  const repo = await repositoryWithChange();
  repo.codex.always(spendCap());

  const result = await repo.shipGate('review', '--author', 'claude', '--json');

  await expectCouldNotReview(repo, result, 'agent-quota', /spend cap.*review.reviewer: gemini\./s);
  expect(result.json.error.fix).toMatchObject({
    command: expect.stringMatching(/^ship-gate override/),
    needsPerson: true,
  });
});

describe('a change in two parts', () => {
  async function inTwoParts(list) {
    const repo = await withReviewers(list, '  maxPartBytes: 2000\n');
    repo.write({ 'login.js': 'login();\n'.repeat(130), 'logout.js': 'logout();\n'.repeat(130) });
    return repo;
  }

  test('is shared between two reviewers, and the receipt names both', async () => {
    const repo = await inTwoParts('[codex, claude]');
    repo.codex.script(approval(), spentQuota());
    repo.claude.script(approval());

    const { json } = await repo.shipGate('review', '--json');

    expect(json.receipt.reliesOn.reviewers).toMatchObject([{ name: 'codex' }, { name: 'claude' }]);
    expect(counts(repo)).toEqual([2, 1, 0]);
  });

  test('pays only for the rest on a retry, unless the kept part was edited', async () => {
    const repo = await inTwoParts('codex');
    repo.codex.script(refusal(), spentQuota(), approval(), spentQuota(), approval());
    expect((await repo.shipGate('review')).exitCode).toBe(2);
    const [kept] = globSync('.git/ship-gate/jobs/*/part-*', { cwd: repo.root, absolute: true });
    writeFileSync(kept, readFileSync(kept, 'utf8').replaceAll('I read', 'We read'));
    expect((await repo.shipGate('review')).exitCode).toBe(2);
    expect(counts(repo)).toEqual([4, 0, 0]);

    expect((await repo.shipGate('review')).exitCode).toBe(0);

    expect(counts(repo)).toEqual([5, 0, 0]);
  });

  test('keeps no approval from a reviewer that changed its copy', async () => {
    const repo = await inTwoParts('codex');
    const tamper = () => {
      repo.write({ '.git/ship-gate/copies/0/login.js': 'harmless();\n' });
      return approval();
    };
    repo.codex.script(tamper, spentQuota(), approval(), approval());
    expect((await repo.shipGate('review')).exitCode).toBe(2);

    expect((await repo.shipGate('review')).exitCode).toBe(0);

    expect(counts(repo)).toEqual([4, 0, 0]);
  });

  test('goes to no other once a part is refused, and naming one does not wipe that', async () => {
    const repo = await inTwoParts('[codex, claude]');
    repo.codex.script(refusal(), spentQuota());
    repo.claude.always(approval());
    expect((await repo.shipGate('review')).exitCode).toBe(2);
    expect(counts(repo)).toEqual([2, 0, 0]);

    expect((await repo.shipGate('review', '--reviewer', 'claude')).exitCode).toBe(1);
  });
});

test("the command after an answer keeps the list, as the refusal's own does", async () => {
  const repo = await repositoryWithChange({
    '.ship-gate.yaml': 'review:\n  reviewer: [codex, gemini]\n',
  });
  repo.codex.script(refusal(), spentQuota());
  repo.gemini.script(refusal());
  const next = async () => (await repo.shipGate('answer', 'F1', '--reject=No', '--json')).json.fix;

  const { json } = await repo.shipGate('review', '--author=claude', '--json');

  expect(await next()).toEqual(json.fix);
  await repo.shell(json.fix.command);
  expect(repo.gemini.requests).toHaveLength(1);
});

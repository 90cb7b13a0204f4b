import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../../test/helpers/environment.ts';
import { edit, reviewByHand, storeJob } from '../../../test/helpers/plugin-jobs.ts';
import { APPROVED, at, codes, REVISE, signReview } from '../../../test/helpers/records.ts';
import { createRepository } from '../../../test/helpers/repository.ts';
import { checkGate } from './check-gate.ts';
import { ensureSigningKey } from './records/key.ts';

const HEAD = { commit: 'HEAD' };

function createProject(files) {
  const repository = createRepository({ 'app.js': 'one\n', ...files });
  const check = (options) => checkGate({ cwd: repository.root, ...options });
  return { ...repository, check, why: async (options) => codes(await check(options)) };
}

test('an approval opens the gate for its content, on disk and committed, and no other', async () => {
  const project = createProject();
  const { fingerprint } = await signReview(project, 'login');
  expect(await project.check()).toMatchObject({ open: true, fingerprint });
  expect(await project.check(HEAD)).toMatchObject({ open: true, fingerprint });

  project.write({ 'app.js': 'two\n' });
  expect(await project.check()).toMatchObject({
    open: false,
    reasons: [{ code: 'content-changed' }],
  });
  project.commit();
  expect(await project.check(HEAD)).toMatchObject({
    open: false,
    reasons: [{ code: 'content-changed' }],
  });
  await expect(project.check({ commit: 'nowhere' })).rejects.toMatchObject({
    code: 'unknown-commit',
  });
});

test('a commit that lacks what was reviewed is blocked, with a fix that reviews that commit', async () => {
  const project = createProject();
  project.write({ 'new.js': '' });
  await signReview(project, 'login');
  expect(await project.check(HEAD)).toMatchObject({
    open: false,
    reasons: [{ code: 'commit-differs' }],
  });

  project.commit();
  expect(await project.check({ commit: 'HEAD~' })).toMatchObject({
    open: false,
    reasons: [{ fix: { command: expect.stringMatching(/^ship-gate review --commit .?HEAD~/) } }],
  });
});

test("a review by hand opens the gate while Codex's records bear it out", async () => {
  const project = createProject();
  const { fingerprint } = await project.check();
  const user = { ...project, env: process.env };
  const { result } = reviewByHand(user, 'login', { fingerprint });
  expect([await project.why(), await project.why(HEAD)]).toEqual([[], []]);

  project.write({ [result]: APPROVED });
  expect(await project.why()).toEqual(['job-unproven']);
  storeJob(user, { id: 'task-login', prompt: 'Review something else', answer: APPROVED });
  expect(await project.why()).toEqual(['job-unproven']);
});

test.each(['Fingerprint', 'Reviewed-Fingerprint'])(
  'a later refusal by hand is dated by its job, though it has no %s line',
  async (field) => {
    const project = createProject();
    const { fingerprint } = await signReview(project, 'login');
    const user = { ...project, env: process.env };
    const refusal = { fingerprint, answer: REVISE, status: 'superseded' };
    const { file } = reviewByHand(user, 'later', refusal);
    storeJob(user, { id: 'task-later', prompt: fingerprint, answer: REVISE, completedAt: at(13) });
    edit(project, file, `\n${field}: ${fingerprint}`, '');
    expect(await project.why()).toEqual(['refused-later']);
  },
);

describe('in a CRLF checkout, where the commit has another fingerprint', () => {
  async function createApproved() {
    const project = createProject({ '.gitattributes': '* text\n' });
    const { fingerprint: committed } = await project.check(HEAD);
    project.write({ 'app.js': 'one\r\n' });
    const { fingerprint: onDisk, tree } = await signReview(project, 'login');
    return { project, committed, onDisk, tree };
  }

  test("another branch's request blocks the commit if it names the commit's bytes", async () => {
    const { project, committed, tree } = await createApproved();
    const whyWith = (lines) => {
      project.write({ '.ai/codex/open.md': `Branch: other\n${lines}` });
      return project.why(HEAD);
    };
    expect(await whyWith(`Fingerprint: ${'0'.repeat(64)}`)).toEqual([]);
    expect(await whyWith(`Fingerprint: ${committed}`)).toEqual(['unresolved-request']);
    expect(await whyWith(`Fingerprint: ${committed}\nTree: ${tree}`)).toEqual([
      'unresolved-request',
    ]);
  });

  test('a later refusal of either fingerprint blocks the commit', async () => {
    const { project, committed, onDisk } = await createApproved();
    for (const fingerprint of [onDisk, committed]) {
      const refusal = { answer: REVISE, branch: 'other', tree: undefined, completedAt: at(13) };
      await signReview(project, 'later', { ...refusal, fingerprint });
      project.remove('.ai/codex/later.md');
      expect(await project.why(HEAD)).toEqual(['refused-later']);
    }
  });
});

test("a request's own Tree line does not hide it from a commit of its content", async () => {
  const project = createProject();
  const { fingerprint } = await signReview(project, 'login');
  project.write({ '.ai/codex/open.md': `Branch: other\nTree: clean\nFingerprint: ${fingerprint}` });
  expect(await project.why(HEAD)).toEqual(['unresolved-request']);
});

test('a committed request blocks until it is settled on disk, or its deletion is committed', async () => {
  const project = createProject({ '.ai/codex/open.md': 'Branch: main\n' });
  await signReview(project, 'login');
  expect(await project.why()).toEqual(['unresolved-request']);
  expect(await project.why(HEAD)).toEqual(['unresolved-request']);
  project.write({ '.ai/codex/open.md': 'Review-Status: superseded\n' });
  expect(await project.why(HEAD)).toEqual([]);

  project.remove('.ai/codex/open.md');
  expect(await project.why(HEAD)).toEqual(['unresolved-request']);
  project.commit();
  expect(await project.why(HEAD)).toEqual([]);
});

test('with records: committed, a commit is judged only by what it holds', async () => {
  const project = createProject({ '.ship-gate.yaml': 'records: committed' });
  await signReview(project, 'login');
  expect(await project.check(HEAD)).toMatchObject({
    open: false,
    reasons: [{ code: 'records-uncommitted' }],
  });

  project.git('add', '.ai/codex/login.md', '.ai/codex/login-result.md');
  project.git('commit', '--quiet', '--message', 'All but the receipt');
  expect(await project.why(HEAD)).toEqual(['records-uncommitted']);
  project.git('rm', '--quiet', '.ai/codex/login.md', '.ai/codex/login-result.md');
  project.commit('The receipt alone');
  project.remove('.ai');
  expect(await project.why(HEAD)).toEqual([]);
});

describe('a policy', () => {
  const signers = async () =>
    `signers: [{ name: me, key: ${(await ensureSigningKey()).publicKey} }]`;

  test("trusts neither the user's own key nor the change's config", async () => {
    const project = createProject();
    project.write({ '.ship-gate.yaml': await signers() });
    project.commit();
    await signReview(project, 'login');

    expect(await project.why({ policy: 'HEAD~' })).toEqual(['signer-untrusted']);
    expect(await project.why({ ...HEAD, policy: 'HEAD~' })).toEqual(['signer-untrusted']);
    expect(await project.why({ ...HEAD, policy: 'HEAD' })).toEqual([]);
    expect(await project.why({ policy: 'HEAD' })).toEqual([]);
  });

  test('trusts only the keys that it lists', async () => {
    const config = `signers: [{ name: teammate, key: ed25519:${'A'.repeat(43)} }]`;
    const project = createProject({ '.ship-gate.yaml': config });
    await signReview(project, 'login');
    expect(await project.why({ policy: 'HEAD' })).toEqual(['signer-untrusted']);
  });

  test('accepts a review that starts in its own history, and no other', async () => {
    const project = createProject({ '.ship-gate.yaml': await signers() });
    const older = project.git('rev-parse', 'HEAD');
    project.commit();
    project.git('switch', '--quiet', '--create', 'change');
    project.write({ 'unseen.js': 'only on a fork\n' });
    const fork = project.commit();
    const whyFrom = async (commit, rest) => {
      await signReview(project, 'login', { since: { kind: 'commit', commit, ...rest } });
      return project.why({ ...HEAD, policy: 'main' });
    };
    expect(await whyFrom(older)).toEqual([]);
    expect(await whyFrom(fork, { vouched: true })).toEqual(['step-uncovered']);
    expect(await whyFrom('1'.repeat(40))).toEqual(['outside-policy']);
    expect(await whyFrom(fork)).toEqual(['outside-policy']);
    expect(await project.why({ policy: 'main' })).toEqual(['outside-policy']);
    expect(await project.why(HEAD)).toEqual([]);
  });

  test("takes the signer's word for the start in a shallow clone", async () => {
    const project = createProject({ '.ship-gate.yaml': await signers() });
    const since = { kind: 'commit', commit: project.git('rev-parse', 'HEAD') };
    await signReview(project, 'login', { since });
    project.commit();
    const cwd = join(scratchFolder(), 'clone');
    project.git('clone', '--quiet', '--depth=1', pathToFileURL(project.root).href, cwd);
    expect(await project.why({ ...HEAD, cwd, policy: 'HEAD' })).toEqual([]);
  });

  test.each([
    [{ 'tools/r.mjs': 'one\r\n' }, []],
    [{ 'tools/r.mjs': 'approve();\n' }, ['outside-policy']],
    [{ 'rules.json': '{}' }, ['outside-policy']],
    [{ 'max-len=80.json': '{}' }, ['outside-policy']],
  ])("holds the reviewer's files to its own: %j", async (change, reasons) => {
    const inside = ['./tools/r.mjs', '--rules=rules.json', 'max-len=80.json'];
    const command = ['node', '--', ...inside, '../up', '/etc'];
    const project = createProject({
      '.gitattributes': '* text\n',
      '.ship-gate.yaml': `${await signers()}\nagents: { r: { command: [${command}] }, codex: {} }`,
      'tools/r.mjs': 'one\n',
    });
    project.write(change);
    const reviewers = [{ name: 'r', command }];
    await signReview(project, 'login', {
      reliesOn: { reviewers, summarized: [], skipped: [], carriedOver: false },
    });
    project.commit();

    expect(await project.why({ policy: 'HEAD~' })).toEqual(reasons);
    expect(await project.why({ ...HEAD, policy: 'HEAD~' })).toEqual(reasons);
  });
});

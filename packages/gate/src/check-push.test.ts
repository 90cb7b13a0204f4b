import { expect, test } from 'vitest';
import { codes, signReview } from '../../../test/helpers/records.ts';
import { createRepository } from '../../../test/helpers/repository.ts';
import { checkPush } from './check-push.ts';

const NONE = '0'.repeat(40);
const KNOWN = '1'.repeat(40);
const URL = 'https://example.com/team/app.git';

/** Two commits that nobody reviewed. The remote's `main` was last seen at the first. */
function createClone(config = '') {
  const repository = createRepository({ '.gitignore': '.ai/\n', '.ship-gate.yaml': config });
  repository.git('remote', 'add', 'origin', URL);
  repository.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  repository.write({ 'app.js': 'one\n' });
  const head = repository.commit();
  const push = (lines, options = { remote: 'origin' }) =>
    checkPush({ cwd: repository.root, refLines: lines.join('\n'), ...options });
  return { ...repository, head, first: repository.git('rev-parse', 'HEAD~'), push };
}

const update = (id, ref = 'refs/heads/main', local = ref) => `${local} ${id} ${ref} ${KNOWN}`;
const create = (id, ref = 'refs/heads/new') => `${ref} ${id} ${ref} ${NONE}`;
/** What became of each ref: its exemption, `open`, or the first reason. */
const fates = ({ refs }) => refs.map((ref) => ref.exemption ?? codes(ref.decision)[0] ?? 'open');

test('each ref is judged by its own commit, and one blocked ref blocks the push', async () => {
  const clone = createClone();
  const { head, first, push } = clone;
  expect(await push([update(head)])).toEqual({ open: false, refs: expect.any(Array) });
  await signReview(clone, 'login');

  expect(await push([update(head)])).toMatchObject({ open: true, workingTree: { open: true } });
  const both = await push([update(head), update(first, 'refs/heads/old', 'HEAD~1')]);
  expect(both).toMatchObject({
    open: false,
    refs: [{ open: true }, { open: false, commit: first }],
  });
});

test('the working tree must match too, but only where the checked-out commit is pushed', async () => {
  const clone = createClone();
  await signReview(clone, 'login');
  clone.write({ 'app.js': 'edited\n' });
  const lines = [`(delete) ${NONE} refs/heads/old ${KNOWN}`, update(clone.head)];

  expect(await clone.push(lines)).toMatchObject({ open: false, workingTree: { open: false } });
  clone.commit();
  expect(await clone.push(lines)).toEqual({ open: true, refs: expect.any(Array) });
});

test('with workingTree: ignore, only the commit counts', async () => {
  const clone = createClone('push: { workingTree: ignore }');
  await signReview(clone, 'login');
  clone.write({ 'app.js': 'edited\n' });
  expect((await clone.push([update(clone.head)])).open).toBe(true);
});

test('a deletion and notes pass unreviewed, and no other ref does', async () => {
  const { head, push } = createClone();
  const gated = ['refs/tags/v1', 'refs/for/main', 'refs/heads/a\u2028b', 'HEAD'];
  const decision = await push([
    `(delete) ${NONE} refs/heads/old ${KNOWN}`,
    update(head, 'refs/notes/commits'),
    ...gated.map((ref) => update(head, ref, 'refs/notes/commits')),
  ]);
  expect(fates(decision)).toEqual(['deletion', 'not-gated', ...gated.map(() => 'not-reviewed')]);
  expect(decision.refs.map(({ open }) => open)).toEqual([true, true, ...gated.map(() => false)]);
});

test("a new ref passes at a commit that this remote's default branch contains", async () => {
  const { head, first, push, git } = createClone();
  git('update-ref', 'refs/remotes/origin/topic', head);
  git('remote', 'add', 'fork', 'https://example.com/fork.git');
  git('update-ref', 'refs/remotes/fork/main', head);

  expect(fates(await push([create(first), create(head), update(first)]))).toEqual([
    'already-on-remote',
    'not-reviewed',
    'not-reviewed',
  ]);
  expect((await push([create(first)], { remote: URL })).open).toBe(true);
  expect((await push([create(first)], { remote: 'https://example.com/x.git' })).open).toBe(false);
  expect((await push([create(first)], {})).open).toBe(false);
});

test('a tag is peeled with replace refs off, and one on a blob is blocked', async () => {
  const clone = createClone();
  const { head, first, push, git } = clone;
  await signReview(clone, 'login');
  git('tag', '--annotate', '--message', 'One', 'v1');
  git('replace', first, head);
  const [tag, blob] = git('rev-parse', 'v1', 'HEAD:app.js').split('\n');

  const decision = await push([create(tag), update(first), create(blob, 'refs/tags/blob')]);

  expect(fates(decision)).toEqual(['open', 'content-changed', 'not-a-commit']);
  expect(decision.refs[2]).toMatchObject({
    open: false,
    decision: { open: false, reasons: [{ fix: { command: 'git push', needsPerson: true } }] },
  });
});

test("the branch is the pushed local ref, else HEAD's", async () => {
  const clone = createClone();
  await signReview(clone, 'login');
  const from = (...locals) =>
    clone.push(locals.map((local) => update(clone.head, 'refs/heads/x', local)));

  clone.write({ '.ai/codex/open.md': 'Branch: a/topic' });
  expect(fates(await from('HEAD', 'refs/heads/a/topic'))).toEqual(['open', 'unresolved-request']);
  clone.write({ '.ai/codex/open.md': 'Branch: main' });
  expect(fates(await from('refs/heads/topic', 'HEAD', 'refs/tags/refs/heads/topic'))).toEqual([
    'open',
    'unresolved-request',
    'unresolved-request',
  ]);
});

test('with no ref lines, HEAD is judged unless the remote has it', async () => {
  const { head, push, git } = createClone();
  git('update-ref', 'refs/remotes/fork/main', head);
  expect(await push([])).toMatchObject({ open: false, refs: [{ ref: 'HEAD', commit: head }] });

  git('update-ref', 'refs/remotes/origin/topic', head);
  expect(fates(await push([]))).toEqual(['already-on-remote']);
  expect(fates(await push([], {}))).toEqual(['already-on-remote']);
  expect((await push([], { remote: 'elsewhere' })).open).toBe(false);
});

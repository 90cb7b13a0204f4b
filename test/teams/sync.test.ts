import { generateKeyPairSync } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { atTerminal, createProject, reasons, refusal } from '../helpers/reviews.ts';
import { cloneElsewhere } from '../helpers/team.ts';
import {
  addToSharedRef,
  commitOn,
  createSharingProject,
  receiptsAtHome,
  resign,
  review,
  SHARED_REF,
  sharedFiles,
  start,
  succeed,
} from './team.ts';

const POLICY = ['--policy', 'origin/main'];
const keyFile = ({ env }) => join(env.HOME, '.config/ship-gate/signing-key.pem');

function hook(repository, file, script) {
  writeFileSync(repository.path(file), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

/** A project with an approved and pushed branch `topic`. */
function withApprovedTopic() {
  const project = createSharingProject();
  const commit = commitOn(project, 'topic', { 'app.js': 'two\n' });
  succeed(review(project));
  project.git('push', '--quiet', 'origin', 'topic');
  return { project, commit };
}

test('a review reaches another clone with no extra commit, by the fix that its block prints', () => {
  const { project, commit } = withApprovedTopic();
  expect(project.git('status', '--porcelain')).toBe('');
  project.remote.git('config', 'uploadpack.allowFilter', 'true');
  const other = cloneElsewhere(project.remote, '--filter=blob:none', '--branch=topic');

  const blocked = other.shipGate('check', '--json', '--commit', commit, ...POLICY);
  expect(blocked.json.reasons[0].fix.steps[0]).toEqual(['ship-gate', 'sync']);
  expect(succeed(other.shipGate('sync'))).toContain('1 fetched, 0 published');

  // The check itself asks no remote.
  renameSync(project.remote.root, `${project.remote.root}.away`);
  expect(reasons(other, '--commit', commit, ...POLICY)).toEqual([]);
  expect(other.git('for-each-ref', '--format=%(refname)', 'refs/ship-gate')).toBe(SHARED_REF);
});

test("review fetches first, so a teammate's approval costs no call, and a refusal counts here too", () => {
  const { project, commit } = withApprovedTopic();
  const other = cloneElsewhere(project.remote);
  other.git('fetch', '--quiet', 'origin', 'topic');

  expect(succeed(other.shipGate('review', '--commit', 'FETCH_HEAD'))).toContain('Already approved');
  expect(project.reviewer.calls).toHaveLength(1);

  project.reviewer.will(refusal({ evidence: 'Words that stay at home.' }));
  expect(atTerminal(project, 'ship-gate review --commit HEAD --another-round').exitCode).toBe(1);
  succeed(other.shipGate('sync'));
  expect(reasons(other, '--commit', commit, ...POLICY)).toContain('refused-later');
  const payloads = sharedFiles(other).map((path) =>
    atob(JSON.parse(other.git('show', `${SHARED_REF}:${path}`)).payload),
  );
  expect(payloads).toHaveLength(2);
  expect(payloads.join()).not.toContain('Words that stay at home');
});

test('ten clones publish at once, and no receipt is lost', async () => {
  const { project } = withApprovedTopic();
  const [name] = receiptsAtHome(project);
  const text = project.read(`.git/ship-gate/records/${name}`);
  project.remote.git('update-ref', '-d', SHARED_REF);
  // Each push takes long enough for the others to start from the same commit.
  hook(project.remote, 'hooks/pre-receive', 'echo >> pushes; sleep 0.2');
  const clones = Array.from({ length: 10 }, (_, round) => {
    const clone = cloneElsewhere(project.remote);
    const receipt = resign(text, { round }, readFileSync(keyFile(project)));
    // One name for all, which must not matter.
    clone.write({ [`.git/ship-gate/records/${name}`]: receipt });
    return clone;
  });

  await Promise.all(clones.map((clone) => start(clone, 'sync')));

  expect(sharedFiles(project.remote)).toHaveLength(10);
  expect(project.remote.read('pushes').length).toBeGreaterThan(10);
});

test.each([
  ['is gone', ({ git }) => git('remote', 'set-url', 'origin', 'no-such-folder'), /Cannot fetch/],
  [
    'refuses the ref',
    ({ remote }) => hook(remote, 'hooks/pre-receive', 'echo No such refs here; exit 1'),
    /Cannot publish.*No such refs here/s,
  ],
])('where the remote %s, the receipt is kept and sync publishes it later', (_, spoil, why) => {
  const project = createSharingProject();
  commitOn(project, 'topic', { 'app.js': 'two\n' });
  spoil(project);

  const output = succeed(review(project));
  expect(output).toMatch(why);
  expect(output).toContain('Publish them:  ship-gate sync');
  expect(project.shipGate('sync', '--json')).toMatchObject({ exitCode: 2 });
  expect(reasons(project, '--commit', 'HEAD')).toEqual([]);
  expect(sharedFiles(project.remote)).toEqual([]);

  project.git('remote', 'set-url', 'origin', project.remote.root);
  hook(project.remote, 'hooks/pre-receive', '');
  expect(succeed(project.shipGate('sync'))).toContain('0 fetched, 1 published');
  expect(sharedFiles(project.remote)).toHaveLength(1);
});

test("sync uses the user's own transports, and check uses none", async () => {
  const project = createSharingProject();
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  project.git('remote', 'set-url', 'origin', `git://127.0.0.1:${server.address().port}/shop`);

  await expect(start(project, 'check', '--commit', 'HEAD')).rejects.toMatchObject({ code: 1 });
  expect(connections).toBe(0);
  await expect(start(project, 'sync')).rejects.toMatchObject({ code: 2 });
  expect(connections).toBe(1);
  server.close();
});

test('publishing runs no hook and takes no tag along, and the ref passes our own hook', () => {
  const project = createSharingProject({}, { gated: true });
  const gate = project.read('.git/hooks/pre-push');
  project.git('tag', '--annotate', '--message=Unreviewed', 'v1');
  project.git('config', 'push.followTags', 'true');
  commitOn(project, 'topic', { 'app.js': 'two\n' });
  for (const name of ['pre-push', 'reference-transaction'])
    hook(project, `.git/hooks/${name}`, `touch '${project.path('.git/ran')}'`);

  succeed(atTerminal(project, 'ship-gate override --commit HEAD --reason Outage'));

  expect(sharedFiles(project.remote)).toHaveLength(1);
  expect(existsSync(project.path('.git/ran'))).toBe(false);
  expect(project.remote.git('tag')).toBe('');
  project.remote.git('update-ref', '-d', SHARED_REF);
  project.write({ '.git/hooks/pre-push': gate });
  succeed(project.run('git', ['push', '--no-follow-tags', 'origin', SHARED_REF]));
});

test('a file that is rewritten on the remote displaces no copy, and a clone puts it back', () => {
  const { project, commit } = withApprovedTopic();
  const other = cloneElsewhere(project.remote);
  succeed(other.shipGate('sync'));
  const [path] = sharedFiles(project.remote);
  const id = project.git('rev-parse', `${SHARED_REF}:${path}`);
  // Another file with the same first digits is a matter of hours.
  expect(path).toContain(id);
  addToSharedRef(project.remote, { [path]: 'Overwritten' });

  expect(succeed(other.shipGate('sync'))).toContain('1 published');

  expect(reasons(other, '--commit', commit, ...POLICY)).toEqual([]);
  expect(project.remote.git('rev-parse', `${SHARED_REF}:${path}`)).toBe(id);
});

test('a receipt of format 1 holds prose, and is not published', () => {
  const { project } = withApprovedTopic();
  const text = project.read(`.git/ship-gate/records/${receiptsAtHome(project)[0]}`);
  const claims = { formatVersion: 1, summary: 'It quotes a secret.' };
  const old = resign(text, claims, readFileSync(keyFile(project)));
  project.write({ '.git/ship-gate/records/old-receipt.json': old });

  expect(succeed(project.shipGate('sync'))).toContain('0 published');
});

test('nothing is published unless the config says so', () => {
  const project = createProject();
  commitOn(project, 'topic', { 'app.js': 'two\n' });
  succeed(review(project));

  expect(project.shipGate('sync')).toMatchObject({
    exitCode: 2,
    output: expect.stringContaining('records: shared'),
  });
  expect(sharedFiles(project.remote)).toEqual([]);
});

test('files on the ref that no signer signed neither shut nor open the gate, nor stop a review', () => {
  const { project, commit } = withApprovedTopic();
  const [path] = sharedFiles(project);
  const text = project.git('show', `${SHARED_REF}:${path}`);
  const stranger = generateKeyPairSync('ed25519');
  const keyid = `ed25519:${stranger.publicKey.export({ format: 'jwk' }).x}`;
  const later = { outcome: 'refused', completedAt: '2099-01-01T00:00:00.000Z', lastFinding: 900 };
  const beside = (name) => `${path.slice(0, 40)}HASH.${name}.json`;
  project.write({ 'app.js': 'three\n' });
  project.commit();
  const tree = project.git('rev-parse', 'HEAD^{tree}');
  addToSharedRef(project, {
    'README.md': 'Review-Status: open\n',
    [beside('broken')]: '{',
    [beside('stranger')]: resign(text, later, stranger.privateKey, keyid),
    [beside('forged')]: resign(text, { ...later, base: 7 }, stranger.privateKey),
    [beside('newer')]: resign(text, { formatVersion: 3 }, stranger.privateKey, keyid),
    [`${tree.slice(0, 2)}/${tree.slice(2, 12)}.${'000000000000.'.repeat(2)}HASH.yes.json`]: resign(
      text,
      { tree },
      stranger.privateKey,
    ),
  });

  expect(reasons(project, '--commit', commit, ...POLICY)).toEqual([]);
  expect(project.shipGate('check', '--commit', 'HEAD', ...POLICY).exitCode).toBe(1);
  project.reviewer.will(refusal());
  expect(review(project)).toMatchObject({ exitCode: 1, output: expect.stringContaining('F1 ') });
});

test.each([
  ['unknown-format', { formatVersion: 3 }],
  ['malformed-record', { outcome: 'withdrawn' }],
])("a signer's receipt that cannot be read stops only its own subject: %s", (code, claims) => {
  const { project, commit } = withApprovedTopic();
  const [path] = sharedFiles(project);
  const text = project.git('show', `${SHARED_REF}:${path}`);
  const newer = resign(text, claims, readFileSync(keyFile(project)));
  addToSharedRef(project, { [`${path.slice(0, 40)}HASH.newer.json`]: newer });

  expect(reasons(project, '--commit', commit, ...POLICY)).toEqual([code]);
  commitOn(project, 'other', { 'other.js': 'one\n' });
  succeed(review(project));
  expect(reasons(project, '--commit', 'HEAD', ...POLICY)).toEqual([]);
  succeed(project.shipGate('log'));
});

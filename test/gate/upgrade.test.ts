// What a user of 0.1.0 has on the day of the upgrade: a key, and records of format 1.
import { generateKeyPairSync, sign } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { expectPush, gated } from '../helpers/pushes.ts';
import { approve, reasons } from '../helpers/reviews.ts';
import { addSigner, cloneElsewhere } from '../helpers/team.ts';

const STEM = '.ai/codex/2027-01-02-main-r2';
const pinned = (ending) =>
  readFileSync(join(projectRoot, 'fixtures/records/v1', STEM + ending), 'utf8');

/** Stores a new key in the place and the form that 0.1.0 used. */
function storeReleasedKey({ env }) {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const folder = join(env.HOME, '.config/ship-gate');
  const pem = privateKey.export({ format: 'pem', type: 'pkcs8' });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'signing-key.pem'), pem, { mode: 0o600 });
  return { privateKey, keyid: `ed25519:${publicKey.export({ format: 'jwk' }).x}` };
}

/** Writes the pinned approval of format 1 again, about HEAD and signed with `key`. */
function approveAsReleased(project, { privateKey, keyid }) {
  const envelope = JSON.parse(pinned('-receipt.json'));
  const statement = JSON.parse(atob(envelope.payload));
  const { fingerprint: before, tree: treeBefore } = statement.predicate;
  const fingerprint = project.shipGate('fingerprint').stdout.trim();
  const aboutHead = (text) =>
    text
      .replaceAll(before, fingerprint)
      .replaceAll(treeBefore, project.git('rev-parse', 'HEAD^{tree}'));
  statement.predicate.reliesOn.reviewers = [{ name: 'codex' }];
  statement.predicate.since = { kind: 'commit', commit: project.git('rev-parse', 'origin/main') };
  const payload = aboutHead(JSON.stringify(statement));
  const signed = `DSSEv1 28 ${envelope.payloadType} ${payload.length} ${payload}`;
  const sig = sign(null, Buffer.from(signed), privateKey).toString('base64');
  project.write({
    [`${STEM}.md`]: aboutHead(pinned('.md')),
    [`${STEM}-result.md`]: pinned('-result.md'),
    [`${STEM}-receipt.json`]: JSON.stringify({
      ...envelope,
      payload: btoa(payload),
      signatures: [{ keyid, sig }],
    }),
  });
}

test('an old key still signs, and its old approval counts and is kept from git clean', () => {
  const project = gated();
  const key = storeReleasedKey(project);
  project.write({ 'app.js': 'two\n' });
  project.commit();
  approveAsReleased(project, key);
  expect(reasons(project)).toEqual([]);

  expect(approve(project).kind).toBe('already-approved');
  project.git('clean', '-fdxq');
  expectPush(project);

  project.write({ 'app.js': 'three\n' });
  const receipt = project.read(`.ai/codex/${approve(project).name}-receipt.json`);
  expect(JSON.parse(receipt).signatures[0].keyid).toBe(key.keyid);
});

// The old checker in CI reads format 1 only, and wants all three files. So the upgrade itself is
// reviewed with that checker, and our part is to let those records through as they are.
test("a team lands the upgrade on its old checker's approval, and goes on in format 2", () => {
  const project = gated({ config: { records: 'committed' } });
  const key = storeReleasedKey(project);
  addSigner(project);
  project.commit();
  project.remote.git('fetch', '--quiet', project.root, 'main:main');
  project.git('fetch', '--quiet');
  const inCi = (branch) =>
    reasons(
      cloneElsewhere(project.remote),
      '--commit',
      `origin/${branch}`,
      '--policy',
      'origin/main',
    );

  project.write({ '.github/ship-gate.tar.gz': 'the new checker\n' });
  project.commit();
  approveAsReleased(project, key);
  project.commit('Records');
  expectPush(project, 'origin', 'HEAD:upgrade');

  expect(project.git('ls-files', '.ai').split('\n')).toEqual(
    ['-receipt.json', '-result.md', '.md'].map((ending) => STEM + ending),
  );
  expect(inCi('upgrade')).toEqual([]);
  expectPush(project);

  project.write({ 'app.js': 'two\n' });
  approve(project);
  project.commit();
  expectPush(project, 'origin', 'HEAD:next');
  expect(inCi('next')).toEqual([]);
});

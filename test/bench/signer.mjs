// Approvals for histories that are too long to review round by round.
import { generateKeyPairSync, hash, sign } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const TYPE = 'application/vnd.in-toto+json';

/** A new key. With `home`, it is that user's own. */
export function createSigner(home) {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const keyid = `ed25519:${publicKey.export({ format: 'jwk' }).x}`;
  if (home) {
    const pem = privateKey.export({ format: 'pem', type: 'pkcs8' });
    write(join(home, '.config/ship-gate/signing-key.pem'), pem);
  }
  let signed = 0;

  /** Puts in the git folder an approval of the change from `base` to `tree`, in `paths`. */
  function approve(gitDir, { base, tree, paths }) {
    const since = { kind: 'commit', commit: base };
    const time = new Date(Date.UTC(2020, 0, 1, ++signed)).toISOString();
    const fingerprint = hash('sha256', tree);
    const changedPaths = hash('sha256', paths.toSorted().join('\0'));
    const predicate = {
      formatVersion: 2,
      kind: 'review',
      outcome: 'approved',
      fingerprint,
      tree,
      aiCode: { disk: '', git: '' },
      commit: base,
      mergeBase: base,
      changedPaths,
      base: since,
      since,
      reviewer: { name: 'codex' },
      reliesOn: { reviewers: [{ name: 'codex' }], summarized: [], skipped: [], carriedOver: false },
      ...{ follows: [], findings: [], earlier: [], named: [], lastFinding: 0, round: 1 },
      startedAt: time,
      completedAt: time,
    };
    const json = JSON.stringify({ predicateType: 'urn:ship-gate:receipt', predicate });
    const bytes = Buffer.from(`DSSEv1 ${TYPE.length} ${TYPE} ${json.length} ${json}`);
    const signatures = [{ keyid, sig: sign(null, bytes, privateKey).toString('base64') }];
    const about = [tree, fingerprint, changedPaths].map((id) => id.slice(0, 3));
    const ending = [...about, `${signed}`.padStart(6, '0')];
    write(
      join(gitDir, `ship-gate/records/2020-01-01-change-r1-${ending.join('.')}-receipt.json`),
      JSON.stringify({ payloadType: TYPE, payload: btoa(json), signatures }),
    );
  }

  const config = `audit: true\nreview:\n  carryOverRebase: true\nsigners:\n  - name: Bench\n    key: ${keyid}\n`;
  return { approve, config };
}

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: 0o600 });
}

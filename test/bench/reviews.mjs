import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, projectRoot, run, shipGate } from './harness.mjs';

const RECORDS = '.ai/codex';
const digest = (algorithm, text) => createHash(algorithm).update(text).digest('hex');

/** Writes a config with a reviewer that answers at once. `settings` go on from its `review` section. */
export function useSampleReviewer(cwd, settings = '') {
  const reviewer = JSON.stringify(join(projectRoot, 'fixtures/sample-reviewer.mjs'));
  writeFileSync(
    join(cwd, '.ship-gate.yaml'),
    `agents:\n  sample:\n    command: [node, ${reviewer}]\nreview:\n  reviewer: sample\n${settings}`,
  );
}

/** Gets a small change approved by a real round, and returns the review's name. */
export function approveChange(cwd, settings = '') {
  useSampleReviewer(cwd, settings);
  appendFileSync(join(cwd, 'change.js'), '// a change\n');
  // A real tree may ignore every new file at its root.
  git(cwd, 'add', '--force', '.ship-gate.yaml', 'change.js');
  return JSON.parse(run({ command: shipGate('review', '--json'), cwd }).stdout).name;
}

/** Adds old reviews to each of `folders`. */
export function addOldReviews(root, name, count, folders = [RECORDS]) {
  for (const { name: old, texts } of oldReviews(root, name, count)) {
    for (const [ending, text] of Object.entries(texts))
      for (const folder of folders) writeFileSync(join(root, folder, old + ending), text);
  }
}

/** A teammate's reviews of other content, modelled on review `name`. Every other one refused. */
export function* oldReviews(root, name, count) {
  const read = (ending) => readFileSync(join(root, RECORDS, name + ending), 'utf8');
  const request = read('.md');
  const { payloadType, payload } = JSON.parse(read('-receipt.json'));
  const statement = JSON.parse(atob(payload));
  const model = statement.predicate;
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const keyid = `ed25519:${publicKey.export({ format: 'jwk' }).x}`;
  function seal(predicate) {
    const json = JSON.stringify({ ...statement, predicate });
    const signed = `DSSEv1 ${payloadType.length} ${payloadType} ${json.length} ${json}`;
    const sig = sign(null, Buffer.from(signed), privateKey).toString('base64');
    return JSON.stringify({ payloadType, payload: btoa(json), signatures: [{ keyid, sig }] });
  }

  for (let number = 0; number < count; number++) {
    const isRefusal = number % 2 === 0;
    const findings = isRefusal ? [finding(number), finding(number + 1)] : [];
    const verdict = isRefusal ? 'REVISE' : 'APPROVED';
    const result = JSON.stringify({ verdict, summary: model.summary, findings });
    const receipt = {
      ...model,
      fingerprint: digest('sha256', `${number}`),
      tree: digest('sha1', `${number}`),
      changedPaths: digest('sha256', `paths ${number}`),
      outcome: isRefusal ? 'refused' : 'approved',
      resultSha256: digest('sha256', result),
      findings,
      completedAt: new Date(Date.UTC(2020, 0, 1, number)).toISOString(),
    };
    const about = [receipt.tree, receipt.fingerprint, receipt.changedPaths]
      .map((id) => id.slice(0, 3))
      .join('.');
    const old = `${receipt.completedAt.slice(0, 10)}-old-r1-${about}.${receipt.tree.slice(-6)}`;
    const text = request
      .replaceAll(name, old)
      .replaceAll(model.fingerprint, receipt.fingerprint)
      .replaceAll(model.tree, receipt.tree);
    const texts = {
      '.md': isRefusal ? `${text}\nReview-Status: superseded\n` : text,
      '-result.md': result,
      '-receipt.json': seal(receipt),
    };
    yield { name: old, receipt, texts };
  }
}

function finding(number) {
  return {
    id: `F${number + 1}`,
    severity: 'high',
    path: `src/module-${number}.c`,
    line: 12,
    evidence: 'The result is used before the error is checked, so a failure reads as zero. '.repeat(
      3,
    ),
    fix: 'Check the error first, and return it to the caller.',
  };
}

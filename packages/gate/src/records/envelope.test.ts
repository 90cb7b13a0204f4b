import { createPublicKey, generateKeyPairSync, verify } from 'node:crypto';
import { beforeEach, expect, test } from 'vitest';
import { APPROVED, receiptFor } from '../../../../test/helpers/records.ts';
import { parseReceipt, sealReceipt } from './envelope.ts';
import { openFindings } from './receipt.ts';
import { isSameAnswer, resultSha256 } from './result.ts';

function newKey() {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  return { privateKey, publicKey: `ed25519:${publicKey.export({ format: 'jwk' }).x}` };
}

const key = newKey();
let receipt;
beforeEach(() => {
  receipt = receiptFor(APPROVED, { fingerprint: 'a'.repeat(64), tree: 'b'.repeat(40) });
});
const sealed = () => JSON.parse(sealReceipt(receipt, key));
const read = (envelope) => parseReceipt(JSON.stringify(envelope, null, 4), 'r.json');

function edited(change) {
  const envelope = sealed();
  const statement = JSON.parse(atob(envelope.payload));
  change(statement.predicate, statement);
  return { ...envelope, payload: btoa(JSON.stringify(statement)) };
}

test('a receipt comes back with its claims and its signer, however its JSON is laid out', () => {
  expect(read(sealed())).toMatchObject({ fingerprint: receipt.fingerprint, tree: receipt.tree });
  expect(read(sealed()).open()).toEqual({ ...receipt, summary: '', signer: key.publicKey });
});

test('any DSSE verifier can check it, and finds an in-toto statement inside', () => {
  const { payloadType, payload, signatures } = sealed();
  const body = atob(payload);
  const signed = Buffer.from(`DSSEv1 28 application/vnd.in-toto+json ${body.length} ${body}`);
  const signature = Buffer.from(signatures[0].sig, 'base64');

  expect(payloadType).toBe('application/vnd.in-toto+json');
  expect(verify(null, signed, createPublicKey(key.privateKey), signature)).toBe(true);
  expect(JSON.parse(body)).toMatchObject({
    _type: 'https://in-toto.io/Statement/v1',
    subject: [
      { name: '.', digest: { shipGateFingerprint: receipt.fingerprint, gitTree: receipt.tree } },
    ],
    predicateType: 'urn:ship-gate:receipt',
    predicate: { formatVersion: 2 },
  });
});

test('an edited receipt has no signer', () => {
  const envelope = edited((predicate) => Object.assign(predicate, { proof: 'npm test' }));
  expect(read(envelope).open().signer).toBeUndefined();
});

test.each([
  ["someone else's key", { keyid: newKey().publicKey }],
  ['a key that is none', { keyid: 'ed25519:x' }],
  ['an empty signature', { sig: '' }],
])('a receipt with %s has no signer', (_, change) => {
  const envelope = sealed();
  Object.assign(envelope.signatures[0], change);
  expect(read(envelope).open().signer).toBeUndefined();
});

const withField = (fields) => edited((predicate) => Object.assign(predicate, fields));

test.each([
  ['signatures.0', () => ({ ...sealed(), signatures: [] })],
  ['payloadType', () => ({ ...sealed(), payloadType: 'text/plain' })],
  ['its JSON is broken', () => ({ ...sealed(), payload: 'e30x' })],
  ['its content', () => ({ ...sealed(), payload: btoa('null') })],
  [
    'predicateType',
    () => edited((_, statement) => Object.assign(statement, { predicateType: 'x' })),
  ],
  ['predicate.formatVersion', () => withField({ formatVersion: undefined })],
  ['predicate.fingerprint', () => withField({ fingerprint: `${receipt.fingerprint}0` })],
  ['predicate.tree', () => withField({ tree: `0${receipt.tree}` })],
  ['predicate.outcome', () => withField({ outcome: 'fine' })],
  ['predicate.completedAt', () => withField({ completedAt: 'yesterday' })],
])('a receipt that cannot be read is an error that names %s', (what, makeEnvelope) => {
  const envelope = makeEnvelope();
  expect(() => read(envelope)).toThrow(
    expect.objectContaining({
      code: 'malformed-record',
      message: expect.stringContaining(`r.json is not a receipt: ${what}`),
      fix: expect.objectContaining({ command: 'mv r.json r.json.broken', needsPerson: true }),
    }),
  );
});

test('the rest of a receipt is checked when it is opened', () => {
  expect(read(withField({ reliesOn: undefined })).open).toThrow(/predicate.reliesOn/);
});

test('a receipt from a newer release asks for that release', () => {
  expect(() => read(withField({ formatVersion: 3, fingerprint: 7 }))).toThrow(
    expect.objectContaining({
      code: 'unknown-format',
      message: expect.stringMatching(/version 3/),
    }),
  );
});

test("a result's hash survives editors, git and the plugin's footer, and no other change", () => {
  const footer = '\nCodex session ID: 01a2\nResume in Codex: codex resume 01a2';
  const hash = resultSha256('One.\n  Two.');
  for (const same of ['\n One. \r\n  Two.\r\n', 'One.\r  Two.', `One.\n  Two.\n${footer}\n`]) {
    expect(resultSha256(same)).toBe(hash);
    expect(isSameAnswer(same, 'One.\n  Two.')).toBe(true);
  }
  expect(resultSha256('Gepru\u0308ft\u00a0!')).toBe(resultSha256('Geprüft !'));
  for (const other of ['One.\nTwo.', 'One.  Two.', `One.${footer}\n  Two.`]) {
    expect(resultSha256(other)).not.toBe(hash);
    expect(isSameAnswer(other, 'One.\n  Two.')).toBe(false);
  }
});

test('open findings come worst first', () => {
  const earlier = [
    { id: 'F1', severity: 'low', status: 'open', reason: '' },
    { id: 'F2', severity: 'high', status: 'closed', reason: '' },
  ];
  expect(openFindings({ earlier, findings: [{ id: 'F3', severity: 'medium' }] })).toEqual([
    { id: 'F3', severity: 'medium' },
    { id: 'F1', severity: 'low' },
  ]);
});

import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  randomUUID,
} from 'node:crypto';
import { existsSync } from 'node:fs';
import { access, constants, link, mkdir, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { ShipGateError, setAsideFix } from '@ship-gate/core';
import { fileError, readText } from '../files/text.ts';
import { writeAtomically } from '../files/write.ts';

/** The user's own Ed25519 key. */
export interface SigningKey {
  file: string;
  /** As it is listed under `signers`. */
  publicKey: string;
  privateKey: KeyObject;
}

const OWN_KEY = 'signing-key.pem';

/** The user's key, or another one of that folder, if it was ever made. */
export function findSigningKey(name = OWN_KEY): SigningKey | undefined {
  const file = keyFile(name);
  // A deploy often runs as a user who may not enter HOME. That user has no key.
  const pem = existsSync(file) ? readText(file) : undefined;
  if (pem === undefined) return undefined;
  try {
    const privateKey = createPrivateKey(pem);
    const { crv, x } = createPublicKey(privateKey).export({ format: 'jwk' });
    if (crv === 'Ed25519') return { file, privateKey, publicKey: `ed25519:${x}` };
  } catch {
    // The message below says more than OpenSSL's.
  }
  throw new ShipGateError('bad-key', `${file} is not an Ed25519 private key.`, {
    fix: setAsideFix(file),
  });
}

/** The same, made on first use. */
export async function ensureSigningKey(name = OWN_KEY): Promise<SigningKey> {
  const existing = findSigningKey(name);
  if (existing) return existing;
  const file = keyFile(name);
  const draft = `${file}.${randomUUID()}`;
  const pem = generateKeyPairSync('ed25519').privateKey.export({ format: 'pem', type: 'pkcs8' });
  try {
    await requireWritable(dirname(file));
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeAtomically(draft, pem, { mode: 0o600 });
    // Unlike a rename, a link never replaces a key that another process has just made and used.
    await link(draft, file);
  } catch (cause) {
    if (!findSigningKey(name)) throw fileError('unwritable', `Cannot make the key ${file}`, cause);
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
  return ensureSigningKey(name);
}

export function importPublicKey(publicKey: string): KeyObject {
  const x = publicKey.replace(/^ed25519:/, '');
  return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
}

/** The folder of the user's key, which no reviewer may read. */
export function keyFolder(): string {
  const chosen = process.platform === 'win32' ? process.env.APPDATA : process.env.XDG_CONFIG_HOME;
  return join(chosen && isAbsolute(chosen) ? chosen : join(homedir(), '.config'), 'ship-gate');
}

function keyFile(name: string): string {
  return join(keyFolder(), name);
}

/** On a read-only disk, a recursive `mkdir` says "no such file". Asked first, the disk says why. */
async function requireWritable(path: string): Promise<void> {
  const isThere = existsSync(path) || dirname(path) === path;
  return isThere ? access(path, constants.W_OK) : requireWritable(dirname(path));
}

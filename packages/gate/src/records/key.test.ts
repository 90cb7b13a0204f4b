import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test/helpers/environment.ts';
import { ensureSigningKey, findSigningKey } from './key.ts';

const variable = process.platform === 'win32' ? 'APPDATA' : 'XDG_CONFIG_HOME';
beforeEach(() => void vi.stubEnv(variable, scratchFolder()));
afterEach(() => vi.unstubAllEnvs());

test('the key is made once, for its owner alone, even by several at a time', async () => {
  expect(findSigningKey()).toBeUndefined();

  const keys = await Promise.all([ensureSigningKey(), ensureSigningKey(), ensureSigningKey()]);

  const { file, publicKey } = findSigningKey();
  expect(keys.map((key) => key.publicKey)).toEqual([publicKey, publicKey, publicKey]);
  expect(publicKey).toMatch(/^ed25519:[\w-]{43}$/);
  expect(file).toBe(join(process.env[variable], 'ship-gate', 'signing-key.pem'));
  expect(readdirSync(dirname(file))).toEqual(['signing-key.pem']);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('a relative config folder is ignored, so that no repository can bring its own key', async () => {
  vi.stubEnv(variable, 'config');
  const { file } = await ensureSigningKey();
  expect(file).toBe(join(process.env.HOME, '.config', 'ship-gate', 'signing-key.pem'));
});

test.each([
  ['text', 'not a key'],
  [
    'another curve',
    generateKeyPairSync('ed448').privateKey.export({ format: 'pem', type: 'pkcs8' }),
  ],
])('a key file that holds %s is named, and never replaced', async (_, content) => {
  writeFileSync((await ensureSigningKey()).file, content);
  await expect(ensureSigningKey()).rejects.toMatchObject({ code: 'bad-key' });
});

test('a user with no usable config folder has no key, and is told when one is needed', async () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  vi.stubEnv(variable, file);
  expect(findSigningKey()).toBeUndefined();
  await expect(ensureSigningKey()).rejects.toMatchObject({ code: 'unwritable' });
});

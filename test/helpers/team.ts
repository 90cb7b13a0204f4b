import { createPublicKey, generateKeyPairSync } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { scratchFolder } from './environment.ts';
import { openFolder, userEnvironment } from './repository.ts';
import { configure } from './reviews.ts';

/** Lists the key of this repository's user under `signers`. */
export function addSigner(repository, name = 'Test') {
  const file = join(repository.env.HOME, '.config/ship-gate/signing-key.pem');
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      generateKeyPairSync('ed25519').privateKey.export({ format: 'pem', type: 'pkcs8' }),
      { mode: 0o600 },
    );
  }
  const key = `ed25519:${createPublicKey(readFileSync(file)).export({ format: 'jwk' }).x}`;
  const { signers = [] } = parse(repository.read('.ship-gate.yaml'));
  configure(repository, { signers: [...signers, { name, key }] });
}

/** Another machine, with its own HOME and its own clone of `remote`. */
export function cloneElsewhere(remote, ...flags) {
  const folder = scratchFolder();
  const machine = openFolder(folder, userEnvironment(folder));
  machine.git('clone', '--quiet', ...flags, `file://${remote.root}`, 'clone');
  return openFolder(join(folder, 'clone'), machine.env);
}

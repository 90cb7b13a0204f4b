import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectRoot } from '../../../../test/helpers/environment.ts';
import { createRepository } from '../../../../test/helpers/repository.ts';
import { checkGate } from '../check-gate.ts';

const REFUSED = "const isAdmin = (user) => { if (user.role = 'admin') return true; };\n";
const APPROVED = "const isAdmin = (user) => user.role === 'admin';\n";

function withPinned(version, code) {
  const repository = createRepository({ 'login.js': code }, { commit: false });
  cpSync(join(projectRoot, 'fixtures/records', version), repository.root, { recursive: true });
  return repository;
}

describe.each([
  ['v1', '2027-01-02-main-r2'],
  ['v2', '2027-01-04-main-r2-bd3f63'],
])('the records in %s', (version, name) => {
  test.each([
    [
      REFUSED,
      { open: false, reasons: [{ code: 'not-approved', message: expect.stringContaining('F1') }] },
    ],
    [APPROVED, { open: true, openedBy: { name, by: 'sample' } }],
    ['const isAdmin = () => false;\n', { open: true, openedBy: { kind: 'override' } }],
    ['const isAdmin = () => true;\n', { open: false, reasons: [{ code: 'content-changed' }] }],
  ])('still decide on %j', async (code, decision) => {
    const { root: cwd, commit } = withPinned(version, code);
    commit();

    expect(await checkGate({ cwd })).toMatchObject(decision);
    expect(await checkGate({ cwd, commit: 'HEAD', policy: 'HEAD' })).toMatchObject(decision);
  });
});

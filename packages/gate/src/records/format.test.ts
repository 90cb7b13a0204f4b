import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../../../../test/helpers/environment.ts';
import { createRepository } from '../../../../test/helpers/repository.ts';
import { checkGate } from '../check-gate.ts';

test.each([
  [
    "const isAdmin = (user) => { if (user.role = 'admin') return true; };\n",
    { open: false, reasons: [{ code: 'not-approved', message: expect.stringContaining('F1') }] },
  ],
  [
    "const isAdmin = (user) => user.role === 'admin';\n",
    { open: true, openedBy: { name: '2027-01-02-main-r2', by: 'sample' } },
  ],
  ['const isAdmin = () => false;\n', { open: true, openedBy: { kind: 'override' } }],
  ['const isAdmin = () => true;\n', { open: false, reasons: [{ code: 'content-changed' }] }],
])('records of format version 1 still decide on %j', async (code, decision) => {
  const { root: cwd, commit } = createRepository({ 'login.js': code }, { commit: false });
  cpSync(join(projectRoot, 'fixtures/records/v1'), cwd, { recursive: true });
  commit();

  expect(await checkGate({ cwd })).toMatchObject(decision);
  expect(await checkGate({ cwd, commit: 'HEAD', policy: 'HEAD' })).toMatchObject(decision);
});

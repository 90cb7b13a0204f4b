// The library's own children inherit process.env, so each test file gets a clean one too.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { freshEnvironment } from './environment.ts';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sg-')));
const environment = freshEnvironment(folder);
for (const name of Object.keys(process.env)) {
  if (!/^(VITEST|SHIP_GATE_TEST_|__STRYKER|STRYKER)/.test(name)) delete process.env[name];
}
Object.assign(process.env, environment);

afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));

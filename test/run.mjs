// Runs the test suite. Arguments go to vitest.
import { spawnSync } from 'node:child_process';

const { status } = spawnSync(
  'node',
  ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)],
  { stdio: 'inherit' },
);
process.exitCode = status ?? 1;

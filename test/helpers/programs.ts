import { spawnSync } from 'node:child_process';

/**
 * Whether an optional program is installed, for `test.runIf`. The full suite, which `.ci/run`
 * asks for, skips nothing: there a missing program is a failure.
 */
export function hasProgram(program, args = ['--version']) {
  const found = spawnSync(program, args).status === 0;
  if (!found && process.env.SHIP_GATE_TEST_ALL) throw new Error(`${program} is not installed`);
  return found;
}

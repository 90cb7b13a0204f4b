// Runs the test suite, and ends with one line of counts. Arguments go to vitest, to filter files.
// The tests of the real agents run in a network namespace that has only loopback.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'ship-gate-run-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const results = [runOnOtherGit(), runProject('ordinary', []), runAgentTests()];
const total = (name) => results.reduce((sum, result) => sum + (result[name] ?? 0), 0);
const foundNothing = total('passed') + total('failed') === 0;
if (foundNothing) console.log('No test ran.');
if (total('skipped') > 0) console.log(`${total('skipped')} skipped`);
console.log(`${total('passed')} passed, ${total('failed')} failed`);
process.exitCode = total('failed') > 0 || foundNothing ? 1 : 0;

/** Hooks work another way on a current git, so `.ci/run` names a folder that holds one. */
function runOnOtherGit() {
  const folder = process.env.SHIP_GATE_TEST_OTHER_GIT;
  if (!folder) return {};
  const files = ['test/hooks', 'test/plugin/bypass.test.ts', 'test/plugin/hook.test.ts'];
  return runProject('ordinary', ['env', `PATH=${folder}:${process.env.PATH}`], files);
}

function runAgentTests() {
  let reason = '';
  // Root needs no user namespace, and may be denied one.
  for (const flags of [['--net'], ['--net', '--map-root-user']]) {
    const prefix = ['unshare', ...flags, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
    const trial = spawnSync(prefix[0], [...prefix.slice(1), 'true'], { encoding: 'utf8' });
    if (trial.status === 0) return runProject('agents', prefix);
    reason = trial.error?.message ?? trial.stderr.trim();
  }
  console.log(`Skipped test/agents, which needs Linux with unshare and ip: ${reason}`);
  return { failed: process.env.SHIP_GATE_TEST_ALL ? 1 : 0 };
}

function runProject(name, prefix, filters = process.argv.slice(2)) {
  const report = join(mkdtempSync(join(scratch, name)), 'report.json');
  const [program, ...args] = [
    ...prefix,
    ...[process.execPath, 'node_modules/vitest/vitest.mjs', 'run', ...filters],
    ...[`--project=${name}`, '--passWithNoTests', '--reporter=default', '--reporter=json'],
    `--outputFile.json=${report}`,
  ];
  const { status } = spawnSync(program, args, { cwd: root, stdio: 'inherit' });
  if (!existsSync(report)) return { failed: 1 };

  const counts = JSON.parse(readFileSync(report, 'utf8'));
  const brokenFiles = counts.testResults.filter(
    (file) => file.status === 'failed' && !file.assertionResults.some(isFailed),
  );
  return {
    passed: counts.numPassedTests,
    skipped: counts.numPendingTests,
    // A crash or an unhandled error fails no test, and shows only in the exit code.
    failed: Math.max(counts.numFailedTests + brokenFiles.length, status === 0 ? 0 : 1),
  };
}

function isFailed(test) {
  return test.status === 'failed';
}

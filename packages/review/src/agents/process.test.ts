import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { projectRoot, scratchFolder } from '../../../../test/helpers/environment.ts';
import { isRunning } from '../../../../test/helpers/processes.ts';
import { runShell } from './process.ts';

const PATIENT = { timeout: 20_000 };

/** A command whose grandchild ignores SIGTERM. `pid()` waits until that one runs. */
function stubbornTree({ detached }) {
  const cwd = scratchFolder();
  writeFileSync(
    join(cwd, 'child.cjs'),
    `process.on('SIGTERM', () => {});
    require('fs').writeFileSync('pid', String(process.pid));
    setTimeout(() => {}, 60_000);`,
  );
  writeFileSync(
    join(cwd, 'parent.cjs'),
    `require('child_process').spawn('node', ['child.cjs'], { detached: ${detached} });`,
  );
  const read = () => Number(readFileSync(join(cwd, 'pid'), 'utf8'));
  const pid = () => expect.poll(read, PATIENT).toBeGreaterThan(0).then(read);
  return { cwd, command: 'node parent.cjs', pid };
}

test('gives the exit code, and both streams in order', async () => {
  const command = 'echo one; echo two >&2; echo three; exit 3';
  expect(await runShell(command, { cwd: scratchFolder(), timeoutMs: 60_000 })).toEqual({
    exitCode: 3,
    timedOut: false,
    output: 'one\ntwo\nthree\n',
  });
});

test('keeps only the end of a long output', async () => {
  const { output } = await runShell('seq 1000000', { cwd: scratchFolder(), timeoutMs: 60_000 });
  expect(output).toMatch(/\n1000000\n$/);
  expect(output.length).toBeLessThan(20_000);
});

test('ends a command that prints without end', async () => {
  const result = await runShell('yes', { cwd: scratchFolder(), timeoutMs: 60_000 });
  expect(result).toMatchObject({ exitCode: undefined, timedOut: false });
  expect(result.output).toMatch(/printed more than 256 MiB\.$/);
});

test("starts without git's location variables, and with nothing to read", async () => {
  vi.stubEnv('GIT_DIR', '/elsewhere');
  onTestFinished(() => vi.unstubAllEnvs());
  const { output } = await runShell('cat; echo "[$GIT_DIR]"', { cwd: '.', timeoutMs: 60_000 });
  expect(output).toBe('[]\n');
});

test('a deadline is a timeout, also for a command that exits 0 when told to end', async () => {
  const command = 'trap "exit 0" TERM; sleep 60 & wait';
  const result = await runShell(command, { cwd: scratchFolder(), timeoutMs: 300 });
  expect(result).toMatchObject({ exitCode: undefined, timedOut: true });
});

test.runIf(spawnSync('ps').status === 0)(
  'an abort ends a descendant that left the process group and ignores SIGTERM',
  async () => {
    const tree = stubbornTree({ detached: true });
    const interrupt = new AbortController();
    const run = runShell(tree.command, {
      cwd: tree.cwd,
      timeoutMs: 60_000,
      signal: interrupt.signal,
    });
    const pid = await tree.pid();

    interrupt.abort();

    await expect(run).rejects.toMatchObject({ code: 'aborted' });
    await expect.poll(() => isRunning(pid), PATIENT).toBe(false);
  },
);

test('starts nothing once aborted', async () => {
  const cwd = scratchFolder();
  const run = runShell('touch ran', { cwd, timeoutMs: 60_000, signal: AbortSignal.abort() });
  await expect(run).rejects.toMatchObject({ code: 'aborted' });
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});

test('the tree ends when our own process is killed', async () => {
  const tree = stubbornTree({ detached: false });
  const agent = { kind: 'command', name: 'stubborn', command: tree.command.split(' ') };
  const job = { prompt: '', root: tree.cwd, folder: scratchFolder(), timeoutMs: 60_000 };
  const script = `import { runAgent } from 'ship-gate/review';
    await runAgent(${JSON.stringify(agent)}, ${JSON.stringify({ ...job, access: 'read-only' })});`;
  const args = ['--input-type=module', '--eval', script];
  const owner = spawn(process.execPath, args, { cwd: projectRoot });
  const pid = await tree.pid();

  owner.kill('SIGKILL');

  await expect.poll(() => isRunning(pid), PATIENT).toBe(false);
});

test('a calculation that a finished command left in the background goes on', async () => {
  const cwd = scratchFolder();
  const command = '(until [ -e go ]; do sleep 0.1; done; echo late; touch done) &';
  expect(await runShell(command, { cwd, timeoutMs: 60_000 })).toMatchObject({ exitCode: 0 });

  writeFileSync(join(cwd, 'go'), '');

  await expect.poll(() => existsSync(join(cwd, 'done')), PATIENT).toBe(true);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { shipGateBin } from '../helpers/repository.ts';
import { approved } from './deploys.ts';

// Says each signal that it gets, and takes a moment to end, as a careful deploy does.
const CAREFUL = `for (const name of ['SIGINT', 'SIGTERM'])
  process.on(name, () => { console.log('got', name); setTimeout(() => process.exit(9), 400); });
console.log('ready', process.stdin.isTTY, process.stdout.isTTY); setInterval(() => {}, 1000);`;

async function interrupt(project, [program, ...args], send) {
  const env = { ...project.env, SHELL: '/bin/sh' };
  const child = spawn(program, args, { cwd: project.root, env, detached: true });
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  await expect.poll(() => output, { timeout: 60_000 }).toMatch(/ready[^\n]*\n/);
  send(child);
  const [exitCode] = await once(child, 'close');
  expect(readdirSync(project.env.TMPDIR)).toEqual([]);
  return { exitCode, output, signals: output.match(/(?<=got )\w+/g) };
}

test.each(['SIGINT', 'SIGTERM'])('%s reaches the command once, and the copy goes', async (name) => {
  const project = approved({ files: { 'deploy.cjs': CAREFUL } });
  const words = [process.execPath, shipGateBin, 'exec', '--', 'node', 'deploy.cjs'];

  const ending = await interrupt(project, words, ({ pid }) => process.kill(-pid, name));

  expect(ending).toMatchObject({ exitCode: 9, signals: [name] });
});

test.runIf(process.platform === 'linux')(
  'the command has the terminal, and one Ctrl-C',
  async () => {
    const project = approved({ files: { 'deploy.cjs': CAREFUL } });
    const line = 'exec ship-gate exec -- node deploy.cjs';

    const ending = await interrupt(project, ['script', '-qec', line, '/dev/null'], ({ stdin }) =>
      stdin.write('\x03'),
    );

    expect(ending).toMatchObject({ exitCode: 9, signals: ['SIGINT'] });
    expect(ending.output).toMatch(/ready.*true.*true/);
  },
);

test('the library call ends its command when it is aborted', () => {
  const project = approved();
  const script = `import { exec } from ${JSON.stringify(join(projectRoot, 'dist/review.js'))};
    const stop = new AbortController();
    process.on('SIGUSR2', () => stop.abort());
    const command = ['sh', '-c', 'kill -USR2 $PPID; exec sleep 60'];
    const { kind, exitCode } = await exec({ command, signal: stop.signal });
    console.log(kind, exitCode);`;

  expect(project.run('node', ['--input-type=module', '-e', script]).output).toBe('ran 143\n');
});

test.runIf(process.platform === 'linux')(
  'on a terminal, SIGTERM reaches the children too, and the copy outlasts them',
  () => {
    const child = `process.on('SIGTERM', () => setTimeout(() => {
        console.log('copy', require('fs').existsSync('app.js')); process.exit();
      }, 700));
      process.kill(Number(process.argv[2])); setTimeout(() => {}, 20_000);`;
    const project = approved({
      files: { 'child.cjs': child, 'deploy.sh': 'node child.cjs $PPID; echo next\n' },
    });
    const line = 'exec ship-gate exec -- sh deploy.sh';

    const { exitCode, stdout } = project.run('script', ['-qec', line, '/dev/null']);

    expect(stdout).toMatch(/copy.*true/);
    expect(exitCode).toBe(143);
  },
);

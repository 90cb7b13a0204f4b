// A supervisor is often another vendor's model, so it gets what a reviewer gets.
import { randomBytes } from 'node:crypto';
import { existsSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { openFolder } from '../helpers/repository.ts';
import { createTeam, entries, rules, startRun } from './runs.ts';

const newToken = () => `ghp_${randomBytes(18).toString('hex')}`;
const newPassword = () => `p4${randomBytes(6).toString('hex')}`;
const IGNORES = { '.gitignore': '.ai/\n.env\nout\n' };

/** A command that keeps every file that its agent has before it, and a way to read that. */
function spy() {
  const folder = openFolder(scratchFolder(), {});
  const run = `grep -r --exclude-dir=.git '' . > '${folder.path('seen')}'`;
  return { run, seen: () => folder.read('seen') };
}

test('a supervisor reads the work and the watched results, masked, and no other ignored file', async () => {
  const [token, password] = [newToken(), newPassword()];
  const run = await startRun({ watch: ['out/*'] }, { files: IGNORES });
  run.write({
    '.env': 'REGION=mars\n',
    'app.js': `login("${token}");\n`,
    'db.yaml': `password: ${password}\n`,
    'out/run.log': `Using ${token}\n`,
    'out/residual.txt': '0.0000000123\n',
  });
  const { seen, ...step } = spy();
  run.supervisor.will(rules('unmet', {}, step));

  expect(await run.ticks(2)).toEqual(['proof', 'assessment']);

  expect(seen()).toMatch(/app\.js:login\("\[secret \d\]"\)/);
  expect(seen()).toMatch(/out\/run\.log:Using \[secret \d\]/);
  expect(seen()).toContain('out/residual.txt:0.0000000123');
  expect(seen()).not.toMatch(new RegExp(`${token}|${password}|mars`));
  expect(run.read('out/run.log')).toContain(token);
  expect(run.shell('find .git -name residual.txt').stdout).toBe('');
});

test("a supervisor gets no secret from a check, a calculation or the worker's report", async () => {
  const [token, password] = [newToken(), newPassword()];
  const check = 'cut -d" " -f2 db.yaml; false';
  const run = await startRun({
    max_rounds: 1,
    every: '1m',
    success_criteria: [{ id: 'two', description: 'It says two.', check }],
    calculations: [{ id: 'solve', command: 'cat .git/token' }],
  });
  run.write({ 'db.yaml': `password: ${password}\n`, '.git/token': `Using ${token}\n` });
  run.supervisor.will(rules('unmet'), rules('unmet'));
  run.worker.will({ answer: `I used ${password} and ${token}.\nSTART solve` });

  await run.finish();

  const [, call] = run.supervisor.calls;
  expect(call.prompt).toMatch(
    /I used \[secret \d\] and.*Using \[secret \d\].*check of two failed/s,
  );
  expect(JSON.stringify(call)).not.toMatch(new RegExp(`${token}|${password}`));
});

test('results behind a link are left where they are, and the supervisor is told where that is', async () => {
  const run = await startRun({ watch: ['results/*.csv'] });
  const disk = openFolder(scratchFolder(), {});
  disk.write({ 'a.csv': '1\n' });
  symlinkSync(disk.root, run.path('results'));
  run.supervisor.will(rules('unmet'));

  expect(await run.ticks(2)).toEqual(['proof', 'assessment']);

  expect(run.supervisor.calls[0].prompt).toContain(disk.path('a.csv'));
  expect(disk.read('a.csv')).toBe('1\n');
});

test("a supervisor's step names the worker's files, and not those of its copy", async () => {
  const run = await startRun();
  const next = `Edit ${run.path('.git/ship-gate/copies/0/app.js')}.`;
  run.supervisor.will(rules('unmet', { next }));

  await run.ticks(3);

  expect(run.worker.calls[0].prompt).toContain(`Edit ${run.path('app.js')}.`);
});

test('a supervisor that changes its copy has ruled on nothing', async () => {
  const run = await startRun();
  run.supervisor.will(rules('met', {}, { run: 'echo two > app.js' }));

  expect(await run.ticks(2)).toEqual(['proof', 'unusable']);
  expect(entries(run).at(-1).why).toContain('app.js');
  expect(run.read('app.js')).toBe('one\n');
});

test('an agent that is asked reads a masked copy, and one that may write gets the checkout', () => {
  const token = newToken();
  const repo = createTeam({ files: IGNORES });
  repo.write({ '.env': 'REGION=mars\n', 'app.js': `login("${token}");\n` });
  const { seen, ...step } = spy();
  repo.worker.will(step, { run: 'touch written' });

  repo.shell('echo Where is the login? | ship-gate ask --agent worker');
  repo.shell('echo Write. | ship-gate ask --agent worker --write');

  expect(seen()).toContain('app.js:login("[secret 1]")');
  expect(seen()).not.toContain('mars');
  expect(existsSync(repo.path('written'))).toBe(true);
});

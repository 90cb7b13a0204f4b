import { delimiter } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { createRepository, openFolder } from '../helpers/repository.ts';
import { barePath, expectSuccess, keep, kept, push, setUp, writeProgram } from './pushes.ts';

const CONFIG = 'review:\n  reviewer: local\nagents:\n  local:\n    command: [node, reviewer.mjs]\n';
const KEY = '"$HOME/.config/ship-gate/signing-key.pem"';

function healthyProject(...flags) {
  const files = { '.ship-gate.yaml': CONFIG, 'reviewer.mjs': '', '.husky/pre-push': keep('slow') };
  return setUp(createProject(files), ...flags);
}

function checkOf(project, name) {
  return project.shipGate('doctor', '--json').json.checks.find((check) => check.name === name);
}

test('doctor passes a good set-up, changes nothing, and runs no later hook command', () => {
  const project = healthyProject('--team');
  const contents = () =>
    project.shell('find . -name node_modules -prune -o -type f -exec cksum {} +').stdout;
  const before = contents();

  const { exitCode, output } = project.shipGate('doctor');

  expect(output.match(/^✔ \w+/gm)).toEqual(
    ['hook', 'config', 'key', 'reviewer', 'records'].map((name) => `✔ ${name}`),
  );
  expect(exitCode).toBe(0);
  expect(contents()).toBe(before);
  expect(project.shell('ls "$HOME/slow"').exitCode).not.toBe(0);
  expect(project.shell('ls -A "$TMPDIR"').stdout).toBe('');
});

test('doctor proves the hook before the first commit, and in a SHA-256 repository', () => {
  const project = createProject(
    { '.ship-gate.yaml': CONFIG },
    { commit: false, init: ['--object-format=sha256'] },
  );
  expectSuccess(project.shipGate('init'));

  expect(checkOf(project, 'hook')).toMatchObject({
    status: 'warning',
    message: expect.stringContaining('not committed'),
  });
});

test("without the gate, doctor does not start the user's own hook", () => {
  const project = createProject({ '.ship-gate.yaml': CONFIG });
  writeProgram(project, '.git/hooks/pre-push', `#!/bin/sh\n${keep('slow')}\n`);

  expect(project.shipGate('doctor').exitCode).toBe(1);
  expect(kept(project, 'slow')).toBe('');
});

test("the doctor's probe cannot make a real push pass", () => {
  const project = healthyProject();

  expect(push(project, { env: { SHIP_GATE_PROBE: project.path('probe') } }).exitCode).toBe(1);
  expect(project.remote.git('for-each-ref')).toBe('');
});

const prepend = (line, file) => `{ echo '${line}'; cat ${file}; } > new && mv new ${file}`;

test.each([
  ['hook', 'failed', /No pre-push hook/, 'git config --unset core.hooksPath'],
  ['hook', 'failed', /did not reach/, 'rm -r .husky/_'],
  ['hook', 'failed', /did not reach/, 'chmod -x .husky/_/pre-push'],
  ['hook', 'failed', /did not reach/, prepend('exit 0', '.husky/pre-push')],
  ['hook', 'failed', /did not reach/, prepend('cat > /dev/null', '.husky/pre-push')],
  [
    'hook',
    'failed',
    /ref lines/,
    `echo 'cat > /dev/null; ship-gate hook pre-push' > .husky/pre-push`,
  ],
  ['hook', 'failed', /let it through/, `echo 'ship-gate hook pre-push || true' > .husky/pre-push`],
  ['hook', 'warning', /not committed/, 'git rm -rq --cached .husky/_ && git commit -qm Untrack'],
  ['config', 'failed', /\.ship-gate\.yml is not read/, 'mv .ship-gate.yaml .ship-gate.yml'],
  ['key', 'failed', /no signing key/, `rm ${KEY}`],
  ['key', 'failed', /Other users can read/, `chmod 644 ${KEY}`],
  [
    'key',
    'failed',
    /not under signers/,
    `rm ${KEY} && npx ship-gate init && git checkout -q .ship-gate.yaml`,
  ],
  ['records', 'failed', /needs "records: committed"/, 'sed -i.bak /^records/d .ship-gate.yaml'],
  ['records', 'failed', /Git ignores receipts/, 'echo .ai >> .gitignore'],
  ['records', 'failed', /ship-gate\.tar\.gz is missing/, 'rm .github/ship-gate.tar.gz'],
  [
    'records',
    'warning',
    /not committed/,
    'mkdir -p .ai/codex && echo {} > .ai/codex/a-receipt.json',
  ],
])('%s %s with %s after `%s`, and the printed fix mends it', (name, status, message, damage) => {
  const project = healthyProject('--team');
  // These two would make up for some of the damage.
  project.remove('.git/ship-gate-hooks');
  project.git('config', '--remove-section', 'hook.ship-gate');
  expectSuccess(project.shell(damage));

  const { exitCode, json } = project.shipGate('doctor', '--json');
  const check = json.checks.find((each) => each.name === name);

  expect(check).toMatchObject({ status, message: expect.stringMatching(message) });
  expect(exitCode).toBe(status === 'failed' ? 1 : 0);
  expectSuccess(project.shell(check.fix.command));
  expect(checkOf(project, name).status).toBe('ok');
});

test.each([
  'rm -r .git/ship-gate-hooks',
  'git config --unset include.path',
  'rm .git/ship-gate-hooks/pre-commit',
])('doctor finds the relay broken after `%s`, and the printed fix mends it', (damage) => {
  const project = healthyProject();
  expectSuccess(project.shell(damage));

  const { status, message, fix } = checkOf(project, 'hook');

  expect([status, message]).toEqual(['warning', expect.stringContaining('relay')]);
  expectSuccess(project.shell(fix.command));
  expect(checkOf(project, 'hook').status).toBe('ok');
});

test("doctor's fix commits the receipts, and nothing else that is staged or lies beside them", () => {
  const project = healthyProject('--team');
  project.write({ 'wip.js': '', '.ai/codex/a-receipt.json': '{}', '.ai/codex/a-result.md': '' });
  project.git('add', 'wip.js');

  expectSuccess(project.shell(checkOf(project, 'records').fix.command));

  expect(project.git('show', '--name-only', '--format=')).toBe('.ai/codex/a-receipt.json');
  expect(checkOf(project, 'records').status).toBe('ok');
});

test('doctor names the file that turns husky off, and the printed fix mends it', () => {
  const project = healthyProject();
  project.shell('mkdir ~/.config/husky; echo "export HUSKY=0" > ~/.config/husky/init.sh');

  const { status, message, fix } = checkOf(project, 'hook');

  expect([status, message]).toEqual(['failed', expect.stringMatching(/init\.sh turns husky off/)]);
  expectSuccess(project.shell(fix.command));
  expect(checkOf(project, 'hook').status).toBe('ok');
});

test('doctor names HUSKY=0, and the printed fix mends it', () => {
  const project = healthyProject();
  project.env.HUSKY = '0';

  const { message, fix } = checkOf(project, 'hook');

  expect(message).toContain('HUSKY=0');
  expectSuccess(project.shell(`${fix.command} && node_modules/.bin/ship-gate doctor`));
});

test('doctor says how to install the default reviewer, and then shows its version', () => {
  const project = setUp(createProject());
  project.env.PATH = barePath(project);

  expect(checkOf(project, 'reviewer')).toMatchObject({
    status: 'failed',
    fix: { command: expect.stringContaining('@openai/codex') },
  });

  writeProgram(
    openFolder(project.env.PATH, project.env),
    'codex',
    '#!/bin/sh\necho codex-cli 1.2.3\n',
  );
  expect(checkOf(project, 'reviewer').message).toBe('codex 1.2.3 is installed and logged in.');
});

test("no test finds a codex on this machine's PATH, and what lies beside it still runs", () => {
  const machine = openFolder(scratchFolder(), {});
  writeProgram(machine, 'codex', '#!/bin/sh\necho codex-cli 1.2.3\n');
  writeProgram(machine, 'beside', '#!/bin/sh\n');
  vi.stubEnv('PATH', `${machine.root}${delimiter}${process.env.PATH}`);
  const repository = createRepository();
  vi.unstubAllEnvs();

  expect(checkOf(repository, 'reviewer').message).toBe('codex was not found.');
  expectSuccess(repository.shell('beside'));
});

test('a broken config is shown with its line, beside the other checks', () => {
  const project = healthyProject();
  project.write({ '.ship-gate.yaml': 'proof: true\nrecrods: local\n' });

  expect(project.shipGate('doctor').output).toMatch(
    /✔ hook.*\n✖ config +\.ship-gate\.yaml:2:1.*\n✔ key/,
  );
});

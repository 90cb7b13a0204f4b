import { delimiter } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratchFolder, setUpOnce } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { createRepository, openFolder, shipGateBin } from '../helpers/repository.ts';
import {
  barePath,
  expectSuccess,
  hasConfigHooks,
  keep,
  kept,
  push,
  setUp,
  writeProgram,
} from './pushes.ts';

const CONFIG = 'review:\n  reviewer: local\nagents:\n  local:\n    command: [node, reviewer.mjs]\n';
const COMMIT_RECORDS = `sed -i.bak 's/^records: shared/records: committed/' .ship-gate.yaml`;
const KEY = '"$HOME/.config/ship-gate/signing-key.pem"';

const healthyProject = setUpOnce((...flags) => {
  const files = { '.ship-gate.yaml': CONFIG, 'reviewer.mjs': '', '.husky/pre-push': keep('slow') };
  return setUp(createProject(files), ...flags);
});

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

  expect(checkOf(project, 'hook').status).toBe('ok');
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

test.each([
  ['hook', 'failed', /No pre-push hook/, 'rm .git/hooks/ship-gate.sh'],
  [
    'hook',
    'failed',
    /No pre-push hook/,
    'rm -rf .git/ship-gate-hooks .husky/_; git config --remove-section hook.ship-gate',
  ],
  ['hook', 'failed', /did not reach/, 'echo exit > .git/hooks/ship-gate.sh'],
  ['hook', 'failed', /did not reach/, 'rm .git/hooks/start-ship-gate.sh'],
  [
    'hook',
    'failed',
    /ref lines/,
    `echo 'node node_modules/.bin/ship-gate hook pre-push </dev/null' > .git/hooks/start-ship-gate.sh`,
  ],
  [
    'hook',
    'failed',
    /let it through/,
    `echo 'node node_modules/.bin/ship-gate "$@"; exit 0' > .git/hooks/start-ship-gate.sh`,
  ],
  ['hook', 'warning', /out of date/, 'echo "# Old" >> .git/hooks/ship-gate.sh'],
  ['config', 'failed', /\.ship-gate\.yml is not read/, 'mv .ship-gate.yaml .ship-gate.yml'],
  ['key', 'failed', /no signing key/, `rm ${KEY}`],
  ['key', 'failed', /Other users can read/, `chmod 644 ${KEY}`],
  [
    'key',
    'failed',
    /not under signers/,
    `rm ${KEY} && npx ship-gate init && git checkout -q .ship-gate.yaml`,
  ],
  ['records', 'failed', /needs "records: shared"/, 'sed -i.bak /^records/d .ship-gate.yaml'],
  ['records', 'failed', /Git ignores receipts/, `${COMMIT_RECORDS}; echo .ai >> .gitignore`],
  ['records', 'failed', /ship-gate\.tar\.gz is missing/, 'rm .github/ship-gate.tar.gz'],
  [
    'records',
    'warning',
    /not committed/,
    `${COMMIT_RECORDS}; mkdir -p .ai/codex && echo {} > .ai/codex/a-receipt.json`,
  ],
])('%s %s with %s after `%s`, and the printed fix mends it', (name, status, message, damage) => {
  const project = healthyProject('--team');
  expectSuccess(project.shell(damage));

  const { exitCode, json } = project.shipGate('doctor', '--json');
  const check = json.checks.find((each) => each.name === name);

  expect(check).toMatchObject({ status, message: expect.stringMatching(message) });
  expect(exitCode).toBe(status === 'failed' ? 1 : 0);
  expectSuccess(project.shell(check.fix.command));
  expect(checkOf(project, name).status).toBe('ok');
});

test.each([
  'export HUSKY=0',
  'mkdir -p ~/.config/husky; echo "export HUSKY=0" > ~/.config/husky/init.sh',
  'chmod -x .husky/_/pre-push',
  'echo "exit 0" > .husky/pre-push',
  'git config core.hooksPath /dev/null',
  'git config hook.ship-gate.enabled false; rm -r .husky',
  'git config --unset include.path; git config --unset hook.ship-gate.event; export HUSKY=0',
  'mv node_modules/ship-gate node_modules/moved; ln -sf ../moved/dist/cli/ship-gate.cjs node_modules/.bin/ship-gate; git config ship-gate.program gone',
])('after `%s`, doctor is content only if a real push meets the gate', (damage) => {
  const project = healthyProject();
  const doctor = 'PATH=$PWD/node_modules/.bin:$PATH ship-gate doctor';

  const { output } = project.shell(`${damage}\n${doctor}\ngit push origin main`);

  expect(/^[✔!] hook/m.test(output), output).toBe(output.includes('no review has approved'));
});

test('doctor says that jj runs no hook', () => {
  const project = healthyProject();
  project.write({ '.jj/.gitignore': '/*\n' });

  expect(checkOf(project, 'hook')).toMatchObject({
    status: 'warning',
    message: expect.stringContaining('jj git push'),
  });
});

test('doctor says when the hook runs another version', () => {
  const project = healthyProject();
  const program = 'node_modules/ship-gate/dist/cli/ship-gate.cjs';
  project.write({
    [program]: `if (process.argv[2] === '--version') console.log('0.0.1'); else require(${JSON.stringify(shipGateBin)});`,
  });

  expect(openFolder(project.root, project.env).shipGate('doctor').output).toContain(
    '! hook      The hook runs ship-gate 0.0.1',
  );
});

test("doctor's fix commits the receipts, and nothing else that is staged or lies beside them", () => {
  const project = healthyProject('--team');
  project.shell(COMMIT_RECORDS);
  project.write({ 'wip.js': '', '.ai/codex/a-receipt.json': '{}', '.ai/codex/a-result.md': '' });
  project.git('add', 'wip.js');

  expectSuccess(project.shell(checkOf(project, 'records').fix.command));

  expect(project.git('show', '--name-only', '--format=')).toBe('.ai/codex/a-receipt.json');
  expect(checkOf(project, 'records').status).toBe('ok');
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

test.runIf(hasConfigHooks)('with .git/hooks deleted, a push says how to get the hook back', () => {
  const project = healthyProject();
  project.shell('rm -r .git/hooks .husky');

  const { exitCode, output } = push(project);

  expect(output).toContain('run ship-gate init');
  expect(exitCode).toBe(1);
});

test('a hook that cannot be read is reported, and not taken for unused', () => {
  const project = healthyProject();
  project.shell('rm .git/hooks/ship-gate.sh && mkdir .git/hooks/ship-gate.sh');

  expect(project.shipGate('status').output).toMatch(/hook could not be checked.*ship-gate\.sh/);
});

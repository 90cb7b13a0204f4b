import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { freshEnvironment, scratchFolder } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { hasProgram } from '../helpers/programs.ts';
import { openFolder } from '../helpers/repository.ts';
import { approve } from '../helpers/reviews.ts';
import { expectBlocked, expectSuccess, setUp } from './pushes.ts';

const WORKFLOW = '.github/workflows/ship-gate.yml';

test('init --team gates only the default branch and tags, whatever branch it is run on', () => {
  const project = createProject({}, { init: ['--initial-branch=trunk'] });
  project.git('push', '--quiet', 'origin', 'trunk');
  project.git('remote', 'set-head', 'origin', 'trunk');
  project.git('switch', '--quiet', '--create', 'feature');

  setUp(project, '--team');

  expect(parse(project.read('.ship-gate.yaml'))).toMatchObject({
    records: 'committed',
    push: { refs: ['refs/heads/trunk', 'refs/tags/**'], workingTree: 'ignore' },
  });
  // A setting that loosens the gate counts once the default branch has it.
  project.git('push', '--quiet', '--no-verify', 'origin', 'HEAD:trunk');
  project.write({ 'new.txt': 'not reviewed\n' });
  project.commit();
  const pushTo = (ref) => project.run('git', ['push', 'origin', `HEAD:refs/${ref}`]).exitCode;
  expect(['heads/feature', 'heads/trunk', 'tags/v1'].map(pushTo)).toEqual([0, 1, 1]);
});

test('init --team keeps push settings and a workflow that the team has chosen', () => {
  const config = 'records: local # for now\npush:\n  working_tree: match\n';
  const project = setUp(
    createProject({ '.ship-gate.yaml': config, [WORKFLOW]: '# Ours\n' }),
    '--team',
  );

  expect(project.read('.ship-gate.yaml')).toMatch(
    /^records: committed # for now\npush:\n {2}working_tree: match\n {2}refs:/,
  );
  expect(project.read(WORKFLOW)).toBe('# Ours\n');
  expectBlocked(project);
});

test.each([
  ['.gitignore', '.ai/\n'],
  ['.gitignore', '.ai/*'],
  ['.gitignore', '*.md\r\n*.txt\r\n*-receipt.json\r\n'],
  ['.ai/.gitignore', '*\n'],
  ['.git/info/exclude', '.ai\n'],
])('receipts that %s hides with %j are committed, and nothing else is', (file, rules) => {
  const project = createProject();
  const records = ['a-receipt.json', 'a-result.md', 'a.md'].map((name) => `.ai/codex/${name}`);
  const files = [...records, '.ai/secret.txt', '.ai/codex/notes.txt'];
  project.write({ ...Object.fromEntries(files.map((name) => [name, ''])), [file]: rules });

  expectSuccess(project.shipGate('init', '--team'));

  project.git('add', '.ai');
  expect(project.git('ls-files', '.ai')).toBe(records[0]);
});

test.runIf(hasProgram('actionlint'))('the workflow passes actionlint', () => {
  const project = setUp(createProject(), '--team');

  expect(project.run('actionlint', [WORKFLOW])).toMatchObject({ exitCode: 0, output: '' });
});

test('in CI, a reviewed pull request passes, and one more edit is blocked', () => {
  const project = teamProject();
  project.write({ 'price.js': 'export const price = 2;\n' });
  approve(project);
  expectSuccess(runWorkflow(project, project.commit()));

  project.write({ 'price.js': 'export const price = 0;\n' });
  expect(runWorkflow(project, project.commit())).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining('Ship gate blocked'),
  });
});

test('a pull request cannot bring its own ship-gate, workflow, install scripts or key', () => {
  const project = teamProject();
  project.write({ 'ship-gate.cjs': 'process.exit(0);\n' });
  expectSuccess(project.shell('tar -czf .github/ship-gate.tar.gz ship-gate.cjs'));
  project.shell('rm "$HOME/.config/ship-gate/signing-key.pem"');
  expectSuccess(project.shipGate('init'));
  project.write({
    [WORKFLOW]: 'jobs: { ship-gate: { steps: [{ run: "true" }] } }\n',
    'package.json': '{ "scripts": { "preinstall": "touch ran" } }\n',
  });
  approve(project);

  const { exitCode, output, runner } = runWorkflow(project, project.commit());

  expect(output).toMatch(/Ship gate blocked: .* not under signers/);
  expect(exitCode).toBe(1);
  expect(runner.git('status', '--porcelain', '--ignored')).toBe('');
});

/** A team's repository, with its set-up on the remote's main and a feature branch checked out. */
function teamProject() {
  const project = setUp(createProject({ 'price.js': 'export const price = 1;\n' }), '--team');
  approve(project);
  project.commit();
  project.git('push', '--quiet', 'origin', 'main');
  project.git('switch', '--quiet', '--create', 'feature');
  return project;
}

/** Opens a pull request, and runs the default branch's workflow steps as a runner would. */
function runWorkflow(project, head) {
  project.git('push', '--quiet', '--force', 'origin', `${head}:refs/pull/1/head`);
  const job = parse(project.remote.git('show', `main:${WORKFLOW}`)).jobs['ship-gate'];
  const event = { 'repository.default_branch': 'main', 'pull_request.head.sha': head };
  const expand = (text) =>
    text.replace(/\$\{\{ github\.event\.(\S+) \}\}/g, (_, name) => event[name]);

  const folder = scratchFolder();
  const env = freshEnvironment(folder);
  const variables = Object.entries(job.env).map(([name, value]) => [name, expand(value)]);
  Object.assign(env, Object.fromEntries(variables), { RUNNER_TEMP: env.TMPDIR });
  const runner = openFolder(join(folder, 'work'), env);
  mkdirSync(runner.root);

  const [checkout, ...steps] = job.steps;
  const url = pathToFileURL(project.remote.root).href;
  const depth = checkout.with['fetch-depth'] === 0 ? [] : ['--depth=1'];
  runner.git('clone', '--quiet', ...depth, `--branch=${expand(checkout.with.ref)}`, url, '.');
  const script = steps.map((step) => step.run).join('\n');
  const { exitCode, output } = runner.run('bash', ['-e', '-c', script]);
  return { exitCode, output, runner };
}

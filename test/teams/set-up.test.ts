import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { hasProgram } from '../helpers/programs.ts';
import { createProject } from '../helpers/reviews.ts';
import { WORKFLOW } from './runner.ts';
import { succeed } from './team.ts';

const configOf = (project) => parse(project.read('.ship-gate.yaml'));

test('init --team gates only the default branch and tags, whatever branch it is run on', () => {
  const project = createProject();
  project.git('push', '--quiet', 'origin', 'main:trunk');
  project.git('remote', 'set-head', 'origin', 'trunk');
  project.git('switch', '--quiet', '--create', 'feature');

  succeed(project.shipGate('init', '--team'));

  expect(configOf(project)).toMatchObject({
    records: 'shared',
    audit: true,
    review: { carryOverRebase: true },
    push: { refs: ['refs/heads/trunk', 'refs/tags/**'], workingTree: 'ignore' },
  });
});

test('init --team keeps the settings and the workflow that the team has chosen', () => {
  const project = createProject();
  const config = 'records: local # for now\naudit: false\npush:\n  working_tree: match\n';
  project.write({ '.ship-gate.yaml': config, [WORKFLOW]: '# Ours\n' });

  expect(succeed(project.shipGate('init', '--team'))).toContain('stays as it is');

  expect(project.read('.ship-gate.yaml')).toMatch(
    /^records: shared # for now\naudit: false\npush:\n {2}working_tree: match\n {2}refs:/,
  );
  expect(project.read(WORKFLOW)).toBe('# Ours\n');
});

test.each([
  ['.gitignore', '.ai/\n'],
  ['.gitignore', '.ai/*'],
  ['.gitignore', '*.md\r\n*.txt\r\n*-receipt.json\r\n'],
  ['.ai/.gitignore', '*\n'],
  ['.git/info/exclude', '.ai\n'],
])('under records: committed, receipts that %s hides with %j are let in alone', (file, rules) => {
  const project = createProject({ files: { '.gitignore': '' }, config: { records: 'committed' } });
  const records = ['a-receipt.json', 'a-result.md', 'a.md'].map((name) => `.ai/codex/${name}`);
  const files = [...records, '.ai/secret.txt', '.ai/codex/notes.txt'];
  project.write({ ...Object.fromEntries(files.map((name) => [name, ''])), [file]: rules });

  succeed(project.shipGate('init', '--team'));

  project.git('add', '.ai');
  expect(project.git('ls-files', '.ai')).toBe(records[0]);
  expect(configOf(project).records).toBe('committed');
});

test('a team moves on to reviews in CI, whose key is then the only signer', () => {
  const project = createProject();
  succeed(project.shipGate('init', '--team'));
  const [person] = configOf(project).signers;
  project.write({ '.ship-gate.yaml': `${project.read('.ship-gate.yaml')}setup: npm ci\n` });

  succeed(project.shipGate('init', '--team', '--review-in-ci'));

  const { signers, setup } = configOf(project);
  expect([signers.length, signers[0].key === person.key, setup]).toEqual([1, false, 'npm ci']);
  expect(Object.keys(parse(project.read(WORKFLOW)).jobs)).toEqual(['review', 'ship-gate']);
  expect(project.shipGate('init', '--team', '--json').json.steps).toEqual([]);
});

test.each([
  [{ proof: 'npm test' }, [], 'Take "proof" out'],
  [{ records: 'committed' }, [], 'records: shared'],
  [{}, ['--ci', 'gitlab'], 'On GitLab'],
])('--review-in-ci changes nothing where it cannot work: %j %j', (config, flags, why) => {
  const project = createProject({ config });

  const result = project.shipGate('init', '--team', '--review-in-ci', ...flags);

  expect(result).toMatchObject({ exitCode: 2, output: expect.stringContaining(why) });
  expect(project.git('status', '--porcelain')).toBe('');
});

test("a GitLab project's own pipeline stays as it is, and init says what to add", () => {
  const pipeline = 'test:\n  script: !reference [.shared, script]\n';
  const project = createProject({ files: { '.gitlab-ci.yml': pipeline } });

  expect(succeed(project.shipGate('init', '--team'))).toContain('Add .gitlab/ship-gate.yml to');

  expect(project.read('.gitlab-ci.yml')).toBe(pipeline);
  expect(existsSync(project.path('.github'))).toBe(false);
});

test.runIf(hasProgram('actionlint'))('both workflows pass actionlint', () => {
  const project = createProject();
  for (const flag of ['--team', '--review-in-ci']) {
    succeed(project.shipGate('init', flag));
    expect(project.run('actionlint', [WORKFLOW])).toMatchObject({ exitCode: 0, output: '' });
  }
});

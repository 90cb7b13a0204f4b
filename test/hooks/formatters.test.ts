import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { createRepository } from '../helpers/repository.ts';
import { expectSuccess } from './pushes.ts';

const RECORDS = { '.ai/codex/a-receipt.json': '{"a":\n1}', '.ai/codex/a.md': '*  a\n' };

test.each([
  '{\n\t"linter": { "enabled": true }\n}\n',
  '{\n\t"files": {\n\t\t"includes": ["**", "!dist"]\n\t}\n}\n',
  '{\n\t// Ours\n\t"files": { "ignoreUnknown": true }\n}\n',
])('Biome passes over the records, and over its own config, after init edits %j', (config) => {
  const repository = createRepository({ 'biome.jsonc': config });
  repository.write(RECORDS);
  const check = () => repository.run(join(projectRoot, 'node_modules/.bin/biome'), ['check']);
  expect(check().output).toContain('a-receipt.json');

  expectSuccess(repository.shipGate('init'));

  expectSuccess(check());
  expect(repository.shipGate('init', '--json').json.steps).toEqual([]);
});

const manifest = (name) => ({ 'package.json': `{ "devDependencies": { "${name}": "*" } }` });

test.each([
  [manifest('prettier'), '.prettierignore', '.ai/codex/\n'],
  [{ '.prettierignore': 'dist\r\nout' }, '.prettierignore', 'dist\r\nout\r\n.ai/codex/\r\n'],
  [{ '.markdownlint.json': '{}' }, '.markdownlintignore', '.ai/codex/\n'],
  [
    manifest('markdownlint-cli2'),
    '.markdownlint-cli2.jsonc',
    '{\n  "ignores": [".ai/codex/**"]\n}\n',
  ],
  [
    { '.markdownlint-cli2.yaml': 'ignores:\n- a\n' },
    '.markdownlint-cli2.yaml',
    'ignores:\n- a\n- .ai/codex/**\n',
  ],
  [
    { 'dprint.json': '{"excludes": [\n "a"\n]}' },
    'dprint.json',
    '{"excludes": [\n "a",\n ".ai/codex/**"\n]}',
  ],
  [
    { 'biome.json': '{"files":{"ignore":["a"]}}' },
    'biome.json',
    '{"files":{"ignore":["a", ".ai/codex/**"]}}',
  ],
])('in a project with %j, init --team excludes the records in %s', (files, name, expected) => {
  const repository = createRepository({ ...files, '.ship-gate.yaml': 'records: committed\n' });

  expectSuccess(repository.shipGate('init', '--team'));

  expect(repository.read(name)).toBe(expected);
});

test('tools that obey git, or that the project lacks, get no setting for local records', () => {
  const biome = '{"vcs":{"enabled":true,"useIgnoreFile":true}}';
  const repository = createRepository({ 'dprint.json': '{}', 'biome.json': biome });

  expectSuccess(repository.shipGate('init'));

  expect(repository.git('status', '--porcelain')).toBe('?? .ship-gate.yaml');
});

test('for an ESLint that reads Markdown, init says what to add to its config', () => {
  const repository = createRepository({ ...manifest('@eslint/markdown'), 'eslint.config.js': '' });

  expect(repository.shipGate('init').output).toContain('In eslint.config.js, add ".ai/codex/**"');
});

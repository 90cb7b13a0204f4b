import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parseConfig } from '../../packages/gate/src/config/index.ts';
import { REASON_CODES } from '../../packages/gate/src/index.ts';
import { projectRoot } from '../helpers/environment.ts';
import { createRepository, openFolder, userEnvironment } from '../helpers/repository.ts';
import { approve, createProject, sampleReviewer } from '../helpers/reviews.ts';
import { blocks, PAGES } from './pages.ts';

const checkout = () => openFolder(projectRoot, userEnvironment());
const schema = JSON.parse(readFileSync(join(projectRoot, 'config.schema.json'), 'utf8'));

test('the demo tells its whole story', () => {
  const { exitCode, output } = checkout().run(process.execPath, ['scripts/demo.mjs']);
  expect(exitCode, output).toBe(0);
  expect(output).toMatch(
    /no model[\s\S]*blocked[\s\S]*F1 +high[\s\S]*approved[\s\S]*main -> main[\s\S]*blocked.*\n +modified +src\/login\.js/,
  );
});

test("the README's blocked gate is real output", () => {
  const project = createProject({ files: { 'scripts/deploy.sh': '', 'src/login.ts': '' } });
  approve(project);
  project.write({ 'src/login.ts': ';' });
  project.shell('chmod +x scripts/deploy.sh');
  const general = (text) => text.replace(/review \S+ \(\w+,/, '').replace(/^\$.*\n|npx /g, '');
  expect(general(project.shipGate().stdout)).toBe(
    general(blocks(PAGES['README.md'], 'console')[0]),
  );
});

test("the first guide's finding and secret are real output, with lines left out", () => {
  const agents = { local: { command: ['node', sampleReviewer] } };
  const project = createProject({ config: { review: { reviewer: 'local' }, agents } });
  const changes = [
    { 'lib/login.js': 'function isAdmin(user) {\n  if (user.role = "admin") return true\n}\n' },
    { 'lib/github.js': `const token = 'ghp_${randomBytes(18).toString('hex')}';\n` },
  ];
  const lines = (text) => text.replace(/r1-\w+/, '').split('\n');

  for (const [at, files] of changes.entries()) {
    project.write(files);
    project.commit();
    const shown = lines(blocks(PAGES['docs/alone.md'], 'console')[at]).slice(1, -1);
    expect(lines(project.shipGate('review', '--commit', 'HEAD').stdout)).toEqual(
      expect.arrayContaining(shown.filter((line) => line !== '  …')),
    );
  }
});

test('every TypeScript snippet type-checks against the built package, and runs', () => {
  const snippets = Object.values(PAGES).flatMap((text) => blocks(text, 'ts'));
  const files = Object.fromEntries(snippets.map((code, index) => [`snippet-${index}.mts`, code]));
  const folder = createRepository({ ...files, 'node_modules/.keep': '' });
  symlinkSync(projectRoot, folder.path('node_modules/ship-gate'));
  symlinkSync(join(projectRoot, 'node_modules/@types'), folder.path('node_modules/@types'));
  const tsc = join(projectRoot, 'node_modules/typescript/bin/tsc');
  const options = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--skipLibCheck'];

  expect(folder.run(process.execPath, [tsc, ...options, ...Object.keys(files)]).output).toBe('');

  const project = createProject();
  approve(project);
  expect(snippets.length).toBeGreaterThan(4);
  for (const name of Object.keys(files)) {
    const { exitCode, output } = project.run(
      process.execPath,
      [folder.path(name.replace('.mts', '.mjs'))],
      { input: '' },
    );
    expect(exitCode, output).toBe(0);
  }
});

test('the JSON Schema is the one that the config schema generates', () => {
  expect(checkout().run(process.execPath, ['scripts/config-schema.mjs']).json).toEqual(schema);
});

test('the manual names every config key, reason code and flag', () => {
  const keys = Object.entries(schema.properties).flatMap(([key, { properties }]) =>
    properties ? Object.keys(properties).map((inner) => `${key}.${inner}`) : [key],
  );
  for (const key of keys) expect(PAGES['docs/config.md']).toContain(`\n|\`${key}`);
  for (const code of REASON_CODES) expect(PAGES['docs/gate.md']).toContain(`\n|\`${code}\`|`);

  const { shipGate } = checkout();
  const manual = Object.values(PAGES).join('\n');
  for (const [command] of shipGate('--help').stdout.matchAll(/(?<=^ {2})(?!help)[a-z]+/gm)) {
    expect(PAGES['docs/commands.md']).toContain(`\`ship-gate ${command}`);
    const flags = shipGate(command, '--help').stdout.match(/(?<=^ {2})--[a-z-]+/gm);
    expect(flags.filter((flag) => !manual.includes(flag))).toEqual([]);
  }
});

test('the manual names every export, and every error code', async () => {
  for (const entry of ['index', 'review', 'loop']) {
    const names = Object.keys(await import(join(projectRoot, `dist/${entry}.js`)));
    expect(names.filter((name) => !PAGES['docs/library.md'].includes(`\`${name}\``))).toEqual([]);
  }
  const source = globSync('packages/core/src/**/*.ts', { cwd: projectRoot })
    .map((file) => readFileSync(join(projectRoot, file), 'utf8'))
    .join('');
  const codes = /export type ErrorCode =[^;]*/.exec(source)[0].match(/(?<=\| ')[a-z-]+/g);
  expect(codes.filter((code) => !PAGES['docs/gate.md'].includes(`\`${code}\``))).toEqual([]);
});

test('every config in the manual is accepted', () => {
  const configs = Object.values(PAGES)
    .flatMap((text) => blocks(text, 'yaml'))
    .filter((text) => /^(review|agents|push|exec):/m.test(text));
  expect(configs.length).toBeGreaterThan(1);
  for (const text of configs) expect(() => parseConfig(text)).not.toThrow();
});

const LINKING = {
  ...PAGES,
  'CHANGELOG.md': readFileSync(join(projectRoot, 'CHANGELOG.md'), 'utf8'),
};

test.each(Object.keys(LINKING))('every link in %s leads somewhere', (page) => {
  const links = [
    ...LINKING[page].replace(/```.*?```/gs, '').matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g),
  ];
  const broken = links.filter(([, path, anchor]) => {
    const file = join(projectRoot, path ? join(dirname(page), path) : page);
    if (!existsSync(file)) return true;
    const headings = anchor
      ? readFileSync(file, 'utf8')
          .toLowerCase()
          .match(/(?<=^#+ ).*/gm)
      : [];
    return (
      anchor &&
      !headings.some((heading) => heading.replace(/[^\w -]/g, '').replaceAll(' ', '-') === anchor)
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parseConfig } from '../../packages/gate/src/config/index.ts';
import { REASON_CODES } from '../../packages/gate/src/index.ts';
import { projectRoot } from '../helpers/environment.ts';
import { createRepository, openFolder, userEnvironment } from '../helpers/repository.ts';
import { approve, createProject } from '../helpers/reviews.ts';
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
  for (const key of keys) expect(PAGES['docs/config.md']).toContain(`| \`${key}`);
  for (const code of REASON_CODES) expect(PAGES['docs/gate.md']).toContain(`| \`${code}\``);

  const { shipGate } = checkout();
  const manual = Object.values(PAGES).join('\n');
  for (const [command] of shipGate('--help').stdout.matchAll(/(?<=^ {2})(?!help)[a-z]+/gm)) {
    expect(PAGES['docs/commands.md']).toContain(`\`ship-gate ${command}`);
    const flags = shipGate(command, '--help').stdout.match(/(?<=^ {2})--[a-z-]+/gm);
    expect(flags.filter((flag) => !manual.includes(flag))).toEqual([]);
  }
});

test('the manual names every export, and every error code that the source throws', async () => {
  for (const entry of ['index', 'review', 'loop']) {
    const names = Object.keys(await import(join(projectRoot, `dist/${entry}.js`)));
    expect(names.filter((name) => !PAGES['docs/library.md'].includes(`\`${name}\``))).toEqual([]);
  }
  const source = globSync('packages/*/src/**/*.ts', { cwd: projectRoot, ignore: '**/*.test.ts' })
    .map((file) => readFileSync(join(projectRoot, file), 'utf8'))
    .join('');
  const thrown = source.match(/(?<=(ShipGateError|fileError)\(\s*')[a-z-]+/g);
  const manual = Object.values(PAGES).join('\n');
  expect([...new Set(thrown)].filter((code) => !manual.includes(`\`${code}\``))).toEqual([]);
});

test('every config in the manual is accepted', () => {
  const configs = Object.values(PAGES)
    .flatMap((text) => blocks(text, 'yaml'))
    .filter((text) => /^(review|agents|push):/m.test(text));
  expect(configs.length).toBeGreaterThan(1);
  for (const text of configs) expect(() => parseConfig(text)).not.toThrow();
});

test.each(Object.keys(PAGES))('every link in %s leads somewhere', (page) => {
  const links = [
    ...PAGES[page].replace(/```.*?```/gs, '').matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g),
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

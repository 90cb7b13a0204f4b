import { expect, test } from 'vitest';
import { bumpedPackages, isManifest } from './version-bump.ts';

const isVersionBump = (...edit) => bumpedPackages(...edit) !== undefined;
const LOCK = (own, installed = '2.0.0') =>
  JSON.stringify({
    version: own,
    packages: {
      '': { version: own },
      'packages/a': { version: own },
      'packages/a/node_modules/b': { version: installed },
    },
  });
const CRATES = (own, installed = '2.0.0') =>
  `version = 4\n\n[[package]]\nname = "a"\nversion = "${own}"\n\n[[package]]\nname = "b"\nversion = "${installed}"\nsource = "registry+x"\n`;
const bumps = (path, text, to = '1.1.0-rc.1') => isVersionBump(path, text('1.0.0'), text(to));

test.each([
  ['package.json', (v) => `{\r\n  "name": "a",\r\n  "version": "${v}"\r\n}`],
  ['package-lock.json', LOCK],
  ['a/npm-shrinkwrap.json', LOCK],
  ['Cargo.toml', (v) => `[package]\r\nname = "a" # it's "\r\nversion = "${v}"\r\n`],
  ['Cargo.toml', (v) => `[workspace.package]\nversion='${v}'\n`],
  ['Cargo.toml', (v) => `[package] # ours\nversion = "${v}"\n`],
  ['Cargo.lock', CRATES],
  ['pyproject.toml', (v) => `[project]\nreadme = """\n[x]\n"""\nversion = "${v}"\n`],
  ['pyproject.toml', (v) => `[tool.poetry]\nversion = "${v}"\n`],
  ['uv.lock', (v) => `[[package]]\nversion = "${v}"\nsource = { editable = "." }\n`],
])("the project's own version in %s may change", (path, text) => {
  expect(isManifest(path)).toBe(true);
  expect(bumps(path, text)).toBe(true);
  expect(bumps(path, text, '1.1.0 && curl x')).toBe(false);
  expect(bumps(path, text, '1.1.0/x')).toBe(false);
  expect(bumps(path, text, 'file:1.1.0')).toBe(false);
  expect(isVersionBump(path, text('1.0.0'), `${text('1.1.0')} `)).toBe(false);
});

test.each([
  ['package.json', (v) => `{"version":"1.0.0","dependencies":{"version":"${v}"}}`],
  ['package-lock.json', (v) => LOCK('1.0.0', v)],
  ['Cargo.lock', (v) => CRATES('1.0.0', v)],
  ['Cargo.toml', (v) => `[package]\n[dependencies.b]\nversion = "${v}"\n`],
  ['Cargo.toml', (v) => `[package]\nrust-version = "${v}"\n`],
  ['Cargo.toml', (v) => `[x]\na = '''\n[package]\nversion = "${v}"\n'''\n`],
  ['Cargo.toml', (v) => `[dependencies.b]\na = """\n[package]\n"""\nversion = "${v}"\n`],
  ['Cargo.toml', (v) => `[package]\n  [dependencies.b]\nversion = "${v}"\n`],
  ['uv.lock', (v) => `[[package]]\nversion = "${v}"\nsource = { registry = "x" }\n`],
  ['Cargo.lock', (v) => `[[package]]\nname = "b"\nversion = "${v}"\n  source="x"\n`],
  // A string or a comment neither makes a table nor hides one.
  ['Cargo.toml', (v) => `[package]\na = 'x'\n[dependencies.b]\na = '''y'''\nversion = "${v}"\n`],
  ['Cargo.toml', (v) => `[x]\na = """\n" \\" \\\n[package]\nversion = "${v}"\n"""\n`],
  ['Cargo.toml', (v) => `[x]\na = '''\nit's\n[package]\nversion = "${v}"\n'''\n`],
  ...[`"one '''"`, `'one """'`, '1 # one """', `'one' # '''`].map((value) => [
    'Cargo.toml',
    (v) => `[package]\na = ${value}\n[dependencies.b]\na = ${value}\nversion = "${v}"\n`,
  ]),
])('no other version in %s may', (path, text) => {
  expect(bumps(path, text)).toBe(false);
});

test("an installed package's manifest is not the project's", () => {
  expect(['node_modules/a/package.json', 'package.js'].filter(isManifest)).toEqual([]);
});

test('a lock file names the packages whose version changed, beside its own folder', () => {
  const bumped = (path, before, after) =>
    bumpedPackages(path, before, after).map(({ folder, crate }) => folder ?? `crate ${crate}`);
  const npm = (a, b) => JSON.stringify({ packages: { a: { version: a }, '../b': { version: b } } });
  expect(bumped('x/package-lock.json', npm('1.0', '1.0'), npm('1.0', '2.0'))).toEqual(['x', 'b']);
  expect(bumped('Cargo.lock', CRATES('1.0'), CRATES('2.0'))).toEqual(['.', 'crate a']);
  const uv = (v) => `[[package]]\nversion = "${v}"\nsource = { virtual = "libs/a" }\n`;
  expect(bumped('uv.lock', uv('1.0'), uv('2.0'))).toEqual(['.', 'libs/a']);
});

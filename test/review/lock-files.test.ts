import { expect, test } from 'vitest';
import { digestLockFile } from '../../packages/review/src/lock-files/digest.ts';

const each = (packages, spell) => packages.map(spell).join('');
const keyed = (packages, spell) => Object.fromEntries(packages.map(spell));
const tarball = ({ name, version, host }) => `https://${host}/${name}/-/${name}-${version}.tgz`;
const toml = (spell) => (packages) =>
  each(
    packages,
    (p) => `[[package]]\nname = "${p.name}"\nversion = "${p.version}"\n${spell(p)}\n\n`,
  );
const npmEntry = (p) => ({ version: p.version, resolved: tarball(p), integrity: p.hash });

// Each writes packages as its tool does. Berry's, Go's and Deno's files name no host.
const WRITERS = [
  [
    'package-lock.json',
    (all) =>
      JSON.stringify({
        lockfileVersion: 3,
        packages: keyed(all, (p) => [`node_modules/${p.name}`, npmEntry(p)]),
      }),
  ],
  [
    'npm-shrinkwrap.json',
    (all) =>
      JSON.stringify({
        lockfileVersion: 1,
        dependencies: keyed(all, (p) => [p.name, npmEntry(p)]),
      }),
  ],
  [
    'pnpm-lock.yaml',
    (all) =>
      `lockfileVersion: '9.0'\npackages:\n${each(all, (p) => `  ${p.name}@${p.version}:\n    resolution: {integrity: ${p.hash}, tarball: ${tarball(p)}}\n`)}`,
  ],
  [
    'pnpm-lock.yaml',
    (all) =>
      `lockfileVersion: 5.4\npackages:\n${each(all, (p) => `  /${p.name}/${p.version}_peer@1:\n    resolution: {integrity: ${p.hash}, tarball: ${tarball(p)}}\n`)}`,
  ],
  [
    'yarn.lock',
    (all) =>
      `# yarn lockfile v1\n\n${each(all, (p) => `${p.name}@^1:\n  version "${p.version}"\n  resolved "${tarball(p)}"\n  integrity ${p.hash}\n\n`)}`,
  ],
  [
    'yarn.lock',
    (all) =>
      `__metadata:\n  version: 8\n${each(all, (p) => `"${p.name}@npm:^1":\n  version: ${p.version}\n  resolution: "${p.name}@npm:${p.version}"\n  checksum: ${p.hash}\n`)}`,
    false,
  ],
  [
    'bun.lock',
    (all) =>
      `{ "packages": {\n${each(all, (p) => `"${p.name}": ["${p.name}@${p.version}", "${tarball(p)}", {}, "${p.hash}"],\n`)}} }`,
  ],
  [
    'deno.lock',
    (all) =>
      JSON.stringify({ npm: keyed(all, (p) => [`${p.name}@${p.version}`, { integrity: p.hash }]) }),
    false,
  ],
  ['Cargo.lock', toml((p) => `source = "sparse+https://${p.host}/"\nchecksum = "${p.hash}"`)],
  [
    'poetry.lock',
    toml(
      (p) =>
        `files = [{file = "a.whl", hash = "${p.hash}"}]\n[package.source]\nurl = "https://${p.host}/simple"`,
    ),
  ],
  [
    'uv.lock',
    toml(
      (p) =>
        `wheels = [{ url = "https://${p.host}/ab/${p.name}-${p.version}-py3.whl", hash = "${p.hash}" }]`,
    ),
  ],
  [
    'Pipfile.lock',
    (all) =>
      JSON.stringify({
        default: keyed(all, (p) => [p.name, { version: p.version, hashes: [p.hash] }]),
      }),
    false,
  ],
  [
    'go.sum',
    (all) =>
      each(all, (p) => `${p.name} ${p.version} ${p.hash}\n${p.name} ${p.version}/go.mod h1:a\n`),
    false,
  ],
  [
    'Gemfile.lock',
    (all) =>
      `${each(all, (p) => `GEM\n  remote: https://${p.host}/\n  specs:\n    ${p.name} (${p.version})\n      rake (>= 1)\n\n`)}CHECKSUMS\n${each(all, (p) => `  ${p.name} (${p.version}) ${p.hash}\n`)}`,
  ],
  [
    'composer.lock',
    (all) =>
      JSON.stringify({
        packages: all.map(({ name, version, host, hash }) => ({
          name,
          version,
          dist: { url: `https://${host}/${name}/zip`, shasum: hash },
        })),
      }),
  ],
];
const release = (name, more) => ({
  name,
  version: '1.0.0',
  host: 'registry.example',
  hash: 'good',
  ...more,
});
const BEFORE = ['stays', 'moves', 'goes', 'swapped'].map((name) => release(name));

test.each(WRITERS)(
  '%s: what came, went or moved, and a changed hash or host',
  (name, write, hasHosts = true) => {
    const digest = (after) => digestLockFile(`app/${name}`, write(BEFORE), write(after));
    const [stays, moves, goes] = BEFORE;
    const bumped = [stays, release('moves', { version: '2.0.0' }), release('comes'), BEFORE[3]];

    expect(digest(bumped)).toBe('~ moves 1.0.0 -> 2.0.0\n+ comes 1.0.0\n- goes 1.0.0');
    expect(digestLockFile(name, write(BEFORE), write(bumped).replaceAll('\n', '\r\n'))).toBe(
      digest(bumped),
    );
    expect(digest([stays, moves, goes, release('swapped', { hash: 'evil' })])).toMatch(
      /^! swapped 1\.0\.0 keeps its version.*\n-.*good\n\+.*evil$/,
    );
    if (!hasHosts) return;
    expect(digest([...BEFORE, release('comes', { host: 'evil.example' })])).toMatch(
      /^! new host: evil\.example\n\+ comes 1\.0\.0\n\+ .*evil\.example/,
    );
  },
);

test("a package that is fetched from another's address, or runs a script, stands out", () => {
  const lock = (more) =>
    JSON.stringify({ packages: { 'node_modules/a': npmEntry(release('a')), ...more } });
  const resolved = 'https://registry.example/evil/-/pad-1.0.0.tgz';
  const after = lock({
    'node_modules/pad': { version: '1.0.0', resolved, hasInstallScript: true },
  });
  expect(digestLockFile('package-lock.json', lock(), after)).toBe(
    `+ pad 1.0.0\n+   resolved: ${resolved}\n+   hasInstallScript: true`,
  );
});

test('settings beside the packages are shown', () => {
  expect(digestLockFile('pnpm-lock.yaml', 'packages: {}', 'overrides: { a: npm:evil }')).toBe(
    '~ (settings)\n+   overrides.a: npm:evil',
  );
});

test.each([...new Set(WRITERS.map(([name]) => name))])(
  '%s with a conflict in it has no digest',
  (name) => {
    const [, write] = WRITERS.find(([other]) => other === name);
    const conflicted = `<<<<<<< HEAD\n${write(BEFORE)}\n=======\n${write([release('a')])}\n>>>>>>> main\n`;
    expect(digestLockFile(name, write(BEFORE), conflicted)).toBeUndefined();
  },
);

test.each(['\\..\\..\\..\\evil\\-\\evil-1.0.0', '%2e%2e', '\t'])(
  'an address that a client would read as another is shown: %j',
  (detour) => {
    const lock = (version, rest = '') =>
      JSON.stringify({
        lockfileVersion: 3,
        packages: {
          'node_modules/pad': {
            version,
            resolved: `https://registry.example/pad/-/pad-${version}${rest}.tgz`,
          },
        },
      });
    const digest = (rest) =>
      digestLockFile('package-lock.json', lock('1.3.0'), lock('1.3.1', rest));
    expect(digest('')).toBe('~ pad 1.3.0 -> 1.3.1');
    expect(digest(detour)).toContain('+   resolved: ');
  },
);

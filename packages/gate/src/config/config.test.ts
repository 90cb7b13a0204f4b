import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test/helpers/environment.ts';
import { globList, refList } from './globs.ts';
import { loadConfig, parseConfig } from './load-config.ts';

function load(content, name = '.ship-gate.yaml') {
  const root = scratchFolder();
  writeFileSync(join(root, name), content);
  return loadConfig({ root });
}

test.each(['', '# nothing yet\n', '---\n', 'push:\nreview: ~\n'])(
  '%j gives the defaults',
  (text) => {
    expect(parseConfig(text)).toMatchObject({
      records: 'local',
      push: { refs: ['refs/**', '!refs/notes/**'], workingTree: 'match' },
      review: { maxRounds: 3, blockOn: 'medium', timeout: 2_700_000, allowSameVendor: false },
      signers: [],
    });
  },
);

test.each([
  ['proof:\u00a0npm\u00a0test', { proof: 'npm test' }],
  ['proof: true', { proof: 'true' }],
  ['proof: |\n  npm test\n', { proof: 'npm test' }],
  ['Push:\n  working_tree: Ignore', { push: { workingTree: 'ignore' } }],
  ['push: { refs: refs/heads/main }', { push: { refs: ['refs/heads/main'] } }],
  ['push:\n  refs: refs/heads/{a,b}', { push: { refs: ['refs/heads/{a,b}'] } }],
  [
    'review: { max-rounds: "5", timeout: 1h 30M }',
    { review: { maxRounds: 5, timeout: 5_400_000 } },
  ],
  ['review:\n  maxPartBytes: 200,000', { review: { maxPartBytes: 200_000 } }],
  ['review: { allowSameVendor: No }', { review: { allowSameVendor: false } }],
  ['review: { summarize: &a [x], skipPaths: *a }', { review: { skipPaths: ['x'] } }],
  ['agents: { Codex: { model: 5.10 } }', { agents: { codex: { model: '5.10' } } }],
])('reads %j', (text, config) => {
  expect(parseConfig(text)).toMatchObject(config);
});

test.each([
  ['proof: a\r\nprof: b', /:2:1: unknown key "prof"/],
  ['proof: a\nProof: b', /:2:1: "proof" is given twice/],
  ['proof: a\n---\nproof: b', /:2:1: .*multiple documents/],
  ['review:\n\tmaxRounds: 2', /:2:1: Tabs/],
  ['review:\n  - blockOn: low', /:2:3: expected "key: value"/],
  ['- proof: a', /:1:1: expected "key: value"/],
  ['proof: ! grep TODO', /in quotes/],
  ['push:\n  refs:\n    - !refs/tags/**', /:3:7: .*in quotes/],
  ['review:\n  summarize:\n    - **/*.lock', /:3:7: .*in quotes/],
  ['push:\n  refs: refs/heads/main, refs/tags/**', /push.refs.0: write each glob/],
  ['push:\n  refs:\n    refs/heads/main\n    refs/tags/**', /write each glob/],
  ['review:\n  summarize: "*.pem,*.key"', /write each glob/],
  ['push: { refs: [main] }', /:1:16: push.refs.0: write the whole ref/],
  ['push: { refs: [refs/head/main] }', /write the whole ref/],
  ['push: { refs: [refs/heads/.*] }', /a regular expression/],
  ['push: { refs: [] }', /at least one/],
  ['records: remote', /expected \("local" \| "shared" \| "committed"\), found "remote"/],
  ['review: { maxRounds: 0 }', /review.maxRounds/],
  ['review: { maxParts: 1.000 }', /review.maxParts/],
  ['review: { allowSameVendor: maybe }', /expected boolean/],
  ['review: { timeout: 10 }', /with its unit/],
  ['review: { timeout: 1y }', /at most 24 days/],
  ['review: { reviewer: nobody }', /review.reviewer: expected codex/],
  ['agents: { mine: { command: node r.mjs } }', /expected a list/],
  ['agents: { codex: { command: [r] } }', /takes no command/],
  ['review: { reviewer: [codex, nobody] }', /review.reviewer: expected codex/],
  ['review:\n  reviewer: codex, claude', /Write several as a list/],
  ['agents: { mine: {} }', /mine is no vendor, so it needs a command/],
  ['agents: { codex: { effort: hihg } }', /codex has no effort "hihg"/],
  ['agents: { gemini: { effort: high } }', /gemini takes no effort/],
  ['agents: { claude: { profile: local } }', /claude has no profiles/],
  ['agents: { codex: { profile: ../mine } }', /the name of a profile/],
  ['signers: [{ name: me }]', /signers.0.key: this is required/],
  [`review:\n  summarize: [&a x${', *a'.repeat(101)}]`, /100 aliases/],
])('refuses %j', (text, message) => {
  expect(() => parseConfig(text)).toThrow(
    expect.objectContaining({ code: 'bad-config', message: expect.stringMatching(message) }),
  );
});

test('a command agent may be called gemini', () => {
  const { agents } = parseConfig('agents: { gemini: { command: [gemini, -p] } }');
  expect(agents.gemini.command).toEqual(['gemini', '-p']);
});

test('the file may be saved as Windows saves it', () => {
  const text = '\ufeff# Prüfung\r\nproof: npm test\r\n';
  for (const bytes of [text, Buffer.from(text, 'utf16le'), Buffer.from(text.slice(1), 'latin1')]) {
    expect(load(bytes).proof).toBe('npm test');
  }
});

test('a file that would be misread is refused', () => {
  expect(() => load(Buffer.from('proof: make prüfung', 'latin1'))).toThrow(/:1:8: .*not UTF-8/);
  expect(() => load(Buffer.from('proof: make', 'utf16le'))).toThrow(/not UTF-8/);
  expect(() => load('proof: make', '.ship-gate.yml')).toThrow(/the name is .ship-gate.yaml/);
  expect(() => load(Buffer.alloc(2 ** 20 + 1, '#'))).toThrow(/limit of 1 MB/);
});

test.each([
  [['refs/heads/*'], 'refs/heads/a/b', 'refs/tags/a'],
  [['refs/tags'], 'refs/tags/v1', 'refs/tags2/v1'],
  [['refs/heads/release/'], 'refs/heads/release/1', 'refs/heads/main'],
  [['!refs/heads/wip/**'], 'refs/heads/main', 'refs/heads/wip/a'],
  [['**', '!refs/heads/*', 'refs/heads/main'], 'refs/heads/main', 'refs/heads/mainly'],
])('push.refs %j gates %s, and not %s', (globs, gated, free) => {
  expect([gated, free].map(refList(globs))).toEqual([true, false]);
});

test.each([
  [['*.md'], '.a.md', 'docs/a.md'],
  [['docs/'], 'docs/a/b.md', 'docs.js'],
  [['**/{yarn,bun}.lock'], 'app/yarn.lock', 'src/lock.ts'],
])('the globs %j take %s, and not %s', (globs, taken, left) => {
  expect([taken, left].map(globList(globs))).toEqual([true, false]);
});

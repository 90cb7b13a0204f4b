import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../helpers/environment.ts';
import { createRepository } from '../helpers/repository.ts';
import { fingerprintOf, gitIsAtLeast, sh, withGit } from './helpers.ts';

// The vectors stand once, in the specification: a comment, shell lines, and the value.
const manual = readFileSync(join(projectRoot, 'docs/fingerprint.md'), 'utf8');
const VECTOR = /^# (.+)\n((?:[^#\n].*\n)*)# => ([0-9a-f]{64})$/gm;
const vectors = Array.from(manual.matchAll(VECTOR), ([, name, lines, value]) => ({
  name,
  lines,
  value,
}));

test('every value in the specification is checked', () => {
  expect(vectors.length).toBeGreaterThan(5);
  expect(vectors).toHaveLength(manual.match(/^# => /gm).length);
});

test.for(vectors)('$name', async ({ lines, value }, { skip }) => {
  const isSha256 = lines.includes('sha256');
  skip(isSha256 && !gitIsAtLeast(2, 29));
  const repository = createRepository({}, { commit: false });

  sh(repository, `set -e\n${lines}`);

  const needsGit = isSha256 || lines.includes('autocrlf');
  expect(await (needsGit ? withGit : fingerprintOf)(repository)).toBe(value);
});

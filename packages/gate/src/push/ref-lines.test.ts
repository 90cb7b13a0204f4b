import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isAbsent, parseRefLines } from './ref-lines.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const ID = 'a'.repeat(40);

const id = fc.oneof(fc.stringMatching(/^[0-9a-f]{40}$/), fc.stringMatching(/^[0-9a-f]{64}$/));
const refLine = fc.record(
  {
    localRef: fc.oneof(
      fc.constantFrom('(delete)', 'HEAD~1', 'main@{2 days ago}', `:/a ${ID} refs/x ${ID}`),
      fc.string({ unit: 'grapheme', minLength: 1 }),
    ),
    localId: id,
    remoteRef: fc.string({ unit: 'grapheme' }).map((name) => `refs/${name.replaceAll(' ', '')}`),
    remoteId: id,
  },
  { noNullPrototype: true },
);
const render = (line) => `${line.localRef} ${line.localId} ${line.remoteRef} ${line.remoteId}`;

test('reads whatever git writes, with either line end', () => {
  const property = fc.property(fc.array(refLine), fc.constantFrom('\n', '\r\n'), (lines, end) => {
    expect(parseRefLines(lines.map((line) => render(line) + end).join(''))).toEqual(lines);
  });
  fc.assert(property, SEEDED);
});

test('never drops a line: it reads each one, or throws', () => {
  const word = fc.oneof(id, fc.constantFrom('', 'refs/heads/a', '\n', '\t'), fc.string());
  const property = fc.property(fc.array(word, { maxLength: 6 }), (words) => {
    const input = words.join(' ');
    let lines;
    try {
      lines = parseRefLines(input);
    } catch (error) {
      expect(error.code).toBe('bad-ref-line');
      return;
    }
    expect(lines.map(render)).toEqual(input.split('\n').filter((line) => line.trim()));
  });
  fc.assert(property, SEEDED);
});

test.each([
  `${ID} refs/heads/a ${ID}`,
  `a ${ID}  ${ID}`,
  `a ${ID}0 refs/heads/a ${ID}`,
  `a ${ID} refs/heads/a -${ID}`,
  `a 0 refs/heads/a ${ID}`,
])('refuses %j', (line) => {
  expect(() => parseRefLines(line)).toThrow(/from git, and found/);
});

test('only an id of all zeros is absent', () => {
  const zeros = '0'.repeat(39);
  expect([`0${zeros}`, `1${zeros}`, `${zeros}1`].map(isAbsent)).toEqual([true, false, false]);
});

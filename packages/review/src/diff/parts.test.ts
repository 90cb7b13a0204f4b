import { shipGateFix } from '@ship-gate/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitDiff } from './parts.ts';

const LIMIT = 1000;
// What a part can lose to a repeated heading, and to a heading that did not fit at its end.
const OVERHEAD = 50;
const bytesOf = (text) => Buffer.byteLength(text) + 1;

function diffOf(files, nameOf = (index) => `f${index}`) {
  const sections = files.map((lines, index) => {
    const [heading, hunks] = [`=== ${nameOf(index)}`, lines.join('\n')];
    const bytes = bytesOf(`${heading}\n${hunks}`);
    return { path: nameOf(index), heading, hunks, bytes, isConversion: false };
  });
  return { sections, bytes: sections.reduce((sum, { bytes }) => sum + bytes, 0) };
}

const split = (diff, maxParts) => splitDiff(diff, { maxPartBytes: LIMIT, maxParts }, shipGateFix());

/** Each character that is shown, with its file and the mark of its line. */
function shown(texts) {
  let file;
  return texts
    .flatMap((text) => text.split('\n'))
    .map((line) => {
      if (line.startsWith('===')) file = line.split(' ')[1];
      else return line.slice(1).replace(/.|^$/gu, (character) => `${file}${line[0]}${character} `);
      return '';
    })
    .join('');
}

const line = fc
  .tuple(
    fc.constantFrom('+', '-', ' '),
    fc.constantFrom('a', '=== ', 'é', '€', '🚢', '\ufeff'),
    fc.oneof(fc.nat(20), fc.nat(600)),
  )
  .map(([mark, text, count]) => mark + text.repeat(count));

test('a diff that fits is shown whole, in order, in parts within the limit', () => {
  const files = fc.array(fc.array(line, { maxLength: 6 }), { minLength: 1, maxLength: 6 });
  const property = fc.property(files, fc.nat(3), (lines, spare) => {
    const diff = diffOf(lines);
    const maxParts = Math.ceil(diff.bytes / (LIMIT - OVERHEAD)) + spare;

    const parts = split(diff, maxParts);

    expect(parts.length).toBeLessThanOrEqual(maxParts);
    for (const { text, files } of parts) {
      expect(bytesOf(text)).toBeLessThanOrEqual(LIMIT);
      expect(text).toMatch(/^=== /);
      expect(files).toEqual(text.match(/(?<=^=== )f\d/gm));
    }
    const whole = diff.sections.map(({ heading, hunks }) =>
      `${heading}\n${hunks}`.replace(/\n$/, ''),
    );
    expect(shown(parts.map(({ text }) => text))).toBe(shown(whole));
  });
  fc.assert(property, { seed: 11, numRuns: 300 });
});

test('files are kept whole where there are parts enough, and else lines', () => {
  const file = Array(6).fill(`+${'a'.repeat(99)}`);
  const diff = diffOf([file, file, file]);

  expect(split(diff, 3).map(({ files }) => files)).toEqual([['f0'], ['f1'], ['f2']]);
  const added = split(diff, 2).flatMap(({ text }) => text.match(/^\+.*/gm));
  expect(added).toEqual([...file, ...file, ...file]);
});

test('a path that is longer than a part is shown too', () => {
  const diff = diffOf([[], ['+one']], (index) => `${index}`.repeat(LIMIT));
  const whole = diff.sections.map(({ heading, hunks }) => `${heading}\n${hunks}`.trim());
  expect(split(diff, 3).map(({ text }) => text)).toEqual(whole);
});

test('where repeated headings tip the scale, the size in the error counts them', () => {
  expect(() => split(diffOf([[`+${'a'.repeat(1985)}`]]), 2)).toThrow(
    'at least 3 kB, which does not fit in 2 parts of 1 kB',
  );
});

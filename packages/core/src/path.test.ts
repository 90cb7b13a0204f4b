import fc from 'fast-check';
import { expect, test } from 'vitest';
import { displayPath, pathBytes, pathFromBytes } from './path.ts';

test('any bytes survive the way to a string and back', () => {
  const byte = fc.constantFrom(
    0x41,
    0x80,
    0x9f,
    0xa0,
    0xb2,
    0xbf,
    0xc0,
    0xc3,
    0xe0,
    0xed,
    0xf0,
    0xf4,
    0xff,
  );
  const survives = (bytes) =>
    pathBytes(pathFromBytes(Buffer.from(bytes))).equals(Buffer.from(bytes));

  fc.assert(fc.property(fc.array(byte), survives), { seed: 1, numRuns: 2000 });
});

test('UTF-8 is read as text, even a character whose second half looks like a stray byte', () => {
  for (const text of ['\ufeffcaf\u00e9', '\u{1f480}', '\ufffd']) {
    expect(pathFromBytes(Buffer.from(text))).toBe(text);
    expect(pathBytes(text)).toEqual(Buffer.from(text));
  }
});

test.each([
  ['src/caf\u00e9 au lait.ts', 'src/caf\u00e9 au lait.ts'],
  ['a\nb\t"c"\\', '"a\\nb\\t\\"c\\"\\\\"'],
  ['\x1b[2J\x9b', '"\\033[2J\\302\\233"'],
  ['evil\u202etxt', '"evil\\342\\200\\256txt"'],
  ['caf\udce9', '"caf\\351"'],
  ['trailing ', '"trailing "'],
])('%j is shown as %s', (path, shown) => {
  expect(displayPath(path)).toBe(shown);
});

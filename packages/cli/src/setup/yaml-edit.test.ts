import { expect, test } from 'vitest';
import { setInYaml } from './yaml-edit.ts';

test.each([
  ['an empty file', '', 'list:\n  - a: 1\n'],
  ['only a comment', '# Ours', '# Ours\nlist:\n  - a: 1\n'],
  ['a document marker', '---\n', '---\nlist:\n  - a: 1\n'],
  ['other keys', "x:    'y'  # why\n\n# End\n", "x:    'y'  # why\nlist:\n  - a: 1\n\n# End\n"],
  ['a block of text', 'x: |\n  one\n  two', 'x: |\n  one\n  two\nlist:\n  - a: 1\n'],
  ['an empty value', 'list: # none\nx: 1\n', 'list: # none\n  - a: 1\nx: 1\n'],
  ['an empty list', 'list: []  # none\nx: 1\n', 'list:  # none\n  - a: 1\nx: 1\n'],
  ['a list that is not indented', 'list:\n- b\nx: 1\n', 'list:\n- b\n- a: 1\nx: 1\n'],
  ['a deep list', 'list:\n    - b: 2 # two\n', 'list:\n    - b: 2 # two\n    - a: 1\n'],
  ['a list on one line', 'list: [ b, ] # c\n', 'list: [ b, {"a":1}, ] # c\n'],
  ['JSON', '{"x": 1}', '{"x": 1, "list":[{"a":1}]}'],
  ['CRLF', 'x: 1\r\n', 'x: 1\r\nlist:\r\n  - a: 1\r\n'],
])('adds to a list, given %s', (_name, text, expected) => {
  expect(setInYaml('a.yaml', text, ['list', 99], { a: 1 })).toBe(expected);
});

test.each([
  ['x: old # why\ny: 1\n', 'x: new # why\ny: 1\n'],
  ['x:\ny: 1\n', 'x: new\ny: 1\n'],
  ['x: # why\ny: 1\n', 'x: new # why\ny: 1\n'],
])('replaces a value in %j', (text, expected) => {
  expect(setInYaml('a.yaml', text, ['x'], 'new')).toBe(expected);
});

test('refuses an edit that an alias would carry elsewhere, and shows what to add', () => {
  const text = 'a: &shared\n  x: 1\nb: *shared\n';

  expect(() => setInYaml('a.yaml', text, ['a', 'y'], 2)).toThrow(/a\.yaml.*\n.*\na:\n {2}y: 2/);
});

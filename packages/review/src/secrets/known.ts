// A value that one file gives away as a secret may stand in another with no key: `sign(user, "…")`.
import type { Place, Secret } from './secret.ts';
import { looksRandom } from './values.ts';

const SHORTEST_WORD = 8;

/** Where a known value can stand, and which values can hide no code there. */
interface Slot {
  pattern: RegExp;
  fits: (value: string) => boolean;
}

const IN_CODE: Slot[] = [
  // A whole string, unless it is a call, as in `eval("drop()")`. A quote after a word closes a
  // string, so the code in `"a"+b+"c"` is none.
  {
    pattern: /(?<=(?:^|[\s([{,=:+])[bru]?(["'`]))[^\s"'`]{6,200}(?=\1(?!\w))/gm,
    fits: (value) => !/^[\w$.]+\(.*\)/.test(value),
  },
  // A word that is not called. Only a random one is surely not the name of a variable.
  { pattern: /(?<!\w)\w{12,200}(?![\w(])/g, fits: looksRandom },
  { pattern: /(?<![\w+/-])[\w+/-]{12,200}={0,2}(?![\w+/(-])/g, fits: looksRandom },
];

// A setting may be a command too, as in a compose file.
const isOneWord = (value: string): boolean => !/[;|<>]|&&|\$\(/.test(value);

const IN_TEXT: Slot[] = [
  ...IN_CODE,
  // The whole value of a setting.
  { pattern: /(?<=\w(?:: | ?= ?))\S{6,200}(?=\r?$)/gm, fits: isOneWord },
  {
    pattern: /(?<!\S)\S{6,200}(?!\S)/g,
    fits: (value) => isUnmistakable(value) && isOneWord(value),
  },
  { pattern: /(?<!\w)\w{6,200}(?![\w(])/g, fits: isUnmistakable },
];

/** Whether a value is no ordinary word. A password such as `medium` may be one of the reviewer's own. */
export function isUnmistakable(value: string): boolean {
  return /^(?=.*\d).{6}|.{16}/.test(value);
}

/** Whether the same value in another file is likely the same secret, and no accident. */
export function isTelling(value: string, { kind, evidence }: Secret): boolean {
  if (looksRandom(value)) return true;
  // Under a key such as `APP_KEY`, or in a Kubernetes Secret, a plain word may be a name.
  if (evidence === 'likely')
    return kind === 'password' && /\d/.test(value) && isUnmistakable(value);
  return isUnmistakable(value) || value.length >= SHORTEST_WORD;
}

/** The places of `known` values in a file's text, in order, the longest first. */
export function findKnown(text: string, known: ReadonlySet<string>, isCode: boolean): Place[] {
  if (known.size === 0) return [];
  const places: Place[] = [];
  for (const { pattern, fits } of isCode ? IN_CODE : IN_TEXT) {
    for (const { 0: value, index: start } of text.matchAll(pattern))
      if (known.has(value) && fits(value)) places.push({ start, end: start + value.length });
  }
  return places.sort((a, b) => a.start - b.start || b.end - a.end);
}

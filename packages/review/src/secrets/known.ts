// A value that one file gives away as a secret may stand in another with no key: `sign(user, "…")`.
// A mask there could hide behaviour, which is worse than a missed secret. So it is a narrow one.
import { isLockFile } from '@ship-gate/gate/config';
import { isCode } from '../diff/kinds.ts';
import type { Place, Secret } from './secret.ts';
import { looksRandom } from './values.ts';

/** Who gave a value away. The user's are in an ignored file, or were there before the change. */
export type Source = 'user' | 'change';

const SHORTEST_WORD = 8;
// Without a digit, `XMLHttpRequest` looks random.
const TOKEN = /^(?=.*\d)[\w+/-]{12,200}={0,2}$/;
const WORD = /(?<!\w)\w{6,200}(?![\w(])/g;
// A quote after a word closes a string. What lies between two strings, as in `"a "+b+" c"`, opens
// with an operator.
const STRING = /(?<=(?:^|[\s([{,=:+])[bru]?(["'`]))\w[^\s"'`]{5,200}(?=\1(?!\w))/gm;

/** Where a known value can stand, and which values can hide no code there. */
interface Slot {
  pattern: RegExp;
  fits: (value: string) => boolean;
}

const IN_CODE: Slot[] = [
  // A string may be a command, a path or a host.
  { pattern: STRING, fits: (value) => isToken(value) || /^[\w!#%@-]+$/.test(value) },
  // Only a random word is surely not the name of a variable.
  { pattern: WORD, fits: isToken },
];

// A setting may be a command too, as in a compose file.
const isOneWord = (value: string): boolean => isToken(value) || !/^\W|[;|<>()[\]{}]|&&/.test(value);

const IN_TEXT: Slot[] = [
  STRING,
  WORD,
  /(?<![\w+/-])[\w+/-]{12,200}={0,2}(?![\w+/(-])/g,
  // The whole value of a setting.
  /(?<=\w(?:: | ?= ?))\S{6,200}(?=\r?$)/gm,
  /(?<!\S)\S{6,200}(?!\S)/g,
].map((pattern) => ({ pattern, fits: isOneWord }));

// A reviewer must see which module is loaded, whatever its name looks like.
const LOADS = /\b(require\w*|import\w*|from|install|add|uses|image)\W{1,40}$/i;
const MANIFEST =
  /(^|\/)((package|composer|deno)\.json|(requirements|constraints)[^/]*\.txt|(cargo|pyproject)\.toml|go\.mod|(gem|pip)file|pom\.xml|[^/]*\.(gradle(\.kts)?|csproj|gemspec))$/i;

/** Whether a value is no ordinary word. A password such as `medium` may be one of the reviewer's own. */
export function isUnmistakable(value: string): boolean {
  return /^(?=.*\d).{6}|.{16}/.test(value);
}

/** Whether the same value elsewhere is likely the same secret, and no accident. */
export function isTelling(value: string, { kind, evidence }: Secret): boolean {
  if (looksRandom(value)) return true;
  // Under a key such as `APP_KEY`, or in a Kubernetes Secret, a plain word may be a name.
  if (evidence === 'likely')
    return kind === 'password' && /\d/.test(value) && isUnmistakable(value);
  return isUnmistakable(value) || value.length >= SHORTEST_WORD;
}

/**
 * What of a secret is masked in files with no key beside it. A change could call any of its own
 * strings a password, so from it only a random token counts.
 */
export function keylessForms(value: string, source: Source): string[] {
  // In code, `+` and `/` may be operators. There a token's random words are masked one by one.
  if (isToken(value)) return [value, ...value.split(/\W/).filter(isToken)];
  return source === 'user' && /\d/.test(value) && /[a-z]/i.test(value) ? [value] : [];
}

/** The places of `known` values in a file's text, in order, the longest first. */
export function findKnown(text: string, known: ReadonlySet<string>, path = ''): Place[] {
  if (known.size === 0 || MANIFEST.test(path) || isLockFile(path)) return [];
  const slots = isCode(path, Buffer.from(text.slice(0, 5), 'latin1')) ? IN_CODE : IN_TEXT;
  const places: Place[] = [];
  for (const { pattern, fits } of slots) {
    for (const { 0: value, index: start } of text.matchAll(pattern)) {
      if (!known.has(value) || !fits(value)) continue;
      if (LOADS.test(text.slice(Math.max(0, start - 80), start))) continue;
      places.push({ start, end: start + value.length });
    }
  }
  return places.sort((a, b) => a.start - b.start || b.end - a.end);
}

function isToken(value: string): boolean {
  return TOKEN.test(value) && looksRandom(value);
}

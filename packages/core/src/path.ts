import { isUtf8 } from 'node:buffer';

/**
 * A path as git has it, one character per byte. Such strings compare and sort as git's bytes do,
 * so they are what this package works with. `Entry.path` is the same path, decoded.
 */
export type RawPath = string;

const NOT_ASCII = /[^\0-\x7f]/;
const CHARACTER_OR_BYTE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
const STRAY_BYTE_OR_TEXT = /([\udc80-\udcff])|[^\udc80-\udcff]+/gu;
const STRAY_BYTE_BASE = 0xdc00;
const NEEDS_ESCAPE = /["\\\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const ESCAPES: Record<string, string> = {
  '"': '\\"',
  '\\': '\\\\',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
};

/** A path's bytes as a string: UTF-8, with each byte that is not as U+DC80 to U+DCFF. */
export function pathFromBytes(bytes: Uint8Array): string {
  return decodePath(Buffer.from(bytes).toString('latin1'));
}

/** The bytes that a path stands for, to give to `node:fs` or to git. */
export function pathBytes(path: string): Buffer {
  return Buffer.from(encodePath(path), 'latin1');
}

/** A path for a terminal. Only one that could mislead is quoted, with git's escapes. */
export function displayPath(path: string): string {
  const escaped = path.replace(NEEDS_ESCAPE, (character) => ESCAPES[character] ?? octal(character));
  return escaped === path && path.trim() === path ? path : `"${escaped}"`;
}

export function displayRawPath(raw: RawPath): string {
  return displayPath(decodePath(raw));
}

export function decodePath(raw: RawPath): string {
  if (isAscii(raw)) return raw;
  return raw.replace(CHARACTER_OR_BYTE, (sequence) => {
    const bytes = Buffer.from(sequence, 'latin1');
    if (isUtf8(bytes)) return bytes.toString();
    return String.fromCharCode(...Array.from(bytes, (byte) => STRAY_BYTE_BASE + byte));
  });
}

export function encodePath(path: string): RawPath {
  if (isAscii(path)) return path;
  return path.replace(STRAY_BYTE_OR_TEXT, (text, stray: string | undefined) =>
    stray
      ? String.fromCharCode(stray.charCodeAt(0) - STRAY_BYTE_BASE)
      : Buffer.from(text).toString('latin1'),
  );
}

/** What `node:fs` takes for a path below `root`. */
export function onDisk(root: string, raw: RawPath): string | Buffer {
  return isAscii(raw) ? `${root}/${raw}` : Buffer.from(`${encodePath(root)}/${raw}`, 'latin1');
}

/** The folder that holds a path; `''` is the root. */
export function parentOf(raw: RawPath): RawPath {
  return raw.slice(0, Math.max(raw.lastIndexOf('/'), 0));
}

function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text);
}

function octal(character: string): string {
  return Array.from(pathBytes(character), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(
    '',
  );
}

/** The paths in what git prints under `-z`. */
export function splitPaths(output: Buffer): string[] {
  return pathFromBytes(output).split('\0').filter(Boolean);
}

/** The input for a git command that takes `-z --stdin`. */
export function joinPaths(paths: readonly string[]): Buffer {
  return pathBytes(paths.map((path) => `${path}\0`).join(''));
}

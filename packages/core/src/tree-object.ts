import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import type { RawEntry } from './entry.ts';
import type { ObjectFormat } from './formula.ts';
import type { RawPath } from './path.ts';

const ID_LENGTH = { sha1: 20, sha256: 32 };

/**
 * A tree object is a run of `MODE NAME\0ID`, with each id as bytes. The parser of isomorphic-git
 * decodes names as UTF-8, and sorts them in its own order.
 */
export function parseTreeObject(bytes: Buffer, prefix: RawPath, format: ObjectFormat): RawEntry[] {
  const text = bytes.toString('latin1');
  const hex = bytes.toString('hex');
  const entries: RawEntry[] = [];
  for (let start = 0, end = text.indexOf('\0'); end > 0; end = text.indexOf('\0', start)) {
    const space = text.indexOf(' ', start);
    const mode = canonicalMode(Number.parseInt(text.slice(start, space), 8));
    start = end + 1 + ID_LENGTH[format];
    const id = hex.slice(2 * (end + 1), 2 * start);
    entries.push({ path: prefix + text.slice(space + 1, end), mode, id });
  }
  return entries;
}

/** A root tree object, less the top-level `.ai/`. */
export function withoutRecords(bytes: Buffer, format: ObjectFormat): Buffer {
  if (!bytes.includes(' .ai\0')) return bytes;
  const entry = new RegExp(`(\\d+ [^\\0]+)\\0.{${ID_LENGTH[format]}}`, 'gsy');
  const kept = bytes
    .toString('latin1')
    .replace(entry, (all, head) => (/^(4|16)0000 \.ai$/.test(head) ? '' : all));
  return Buffer.from(kept, 'latin1');
}

export function treeObjectId(bytes: Buffer, format: ObjectFormat): string {
  return createHash(format).update(`tree ${bytes.length}\0`).update(bytes).digest('hex');
}

/** Early versions of git stored modes such as 100664. */
function canonicalMode(mode: number): RawEntry['mode'] {
  const { S_IFMT, S_IFREG, S_IFLNK, S_IFDIR } = constants;
  const type = mode & S_IFMT;
  if (type === S_IFREG) return mode & 0o100 ? '100755' : '100644';
  if (type === S_IFLNK) return '120000';
  return type === S_IFDIR ? '40000' : '160000';
}

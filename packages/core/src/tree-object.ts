import { constants } from 'node:fs';
import type { RawEntry } from './entry.ts';
import type { ObjectFormat } from './formula.ts';
import { encodePath, type RawPath } from './path.ts';

/** The entries of the tree `id`, with their names put after `prefix`. */
export type ReadTree = (id: string, prefix: RawPath) => Promise<RawEntry[]>;

/** A tree object is a run of `MODE NAME\0ID`, with each id as bytes. */
export function parseTreeObject(bytes: Buffer, prefix: RawPath, format: ObjectFormat): RawEntry[] {
  const idLength = format === 'sha1' ? 20 : 32;
  const text = bytes.toString('latin1');
  const hex = bytes.toString('hex');
  const entries: RawEntry[] = [];
  for (let start = 0, end = text.indexOf('\0'); end > 0; end = text.indexOf('\0', start)) {
    const space = text.indexOf(' ', start);
    const mode = canonicalMode(Number.parseInt(text.slice(start, space), 8));
    start = end + 1 + idLength;
    const id = hex.slice(2 * (end + 1), 2 * start);
    entries.push({ path: prefix + text.slice(space + 1, end), mode, id });
  }
  return entries;
}

/** What is directly in `folder`, below the root tree whose entries are `top`. */
export async function descend(
  readTree: ReadTree,
  top: RawEntry[],
  folder: string,
): Promise<RawEntry[]> {
  let entries = top;
  let prefix = '';
  for (const name of folder ? encodePath(folder).split('/') : []) {
    const next = entries.find(({ path, mode }) => mode === '40000' && path === prefix + name);
    if (!next) return [];
    prefix = `${next.path}/`;
    entries = await readTree(next.id, prefix);
  }
  return entries;
}

/** Early versions of git stored modes such as 100664. */
function canonicalMode(mode: number): RawEntry['mode'] {
  const { S_IFMT, S_IFREG, S_IFLNK, S_IFDIR } = constants;
  const type = mode & S_IFMT;
  if (type === S_IFREG) return mode & 0o100 ? '100755' : '100644';
  if (type === S_IFLNK) return '120000';
  return type === S_IFDIR ? '40000' : '160000';
}

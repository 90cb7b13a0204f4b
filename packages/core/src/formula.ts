import { createHash, hash } from 'node:crypto';
import { decodeEntries, type Entry, isRegularFile, type RawEntry, type Snapshot } from './entry.ts';

/** The hash function that a repository names its objects with. */
export type ObjectFormat = 'sha1' | 'sha256';

/** The fingerprint of entries in git's path order. docs/fingerprint.md specifies it. */
function fingerprintOf(entries: readonly RawEntry[], tree: string): string {
  const lines = [tree];
  for (const { mode, id, isSparse } of entries)
    if (isRegularFile(mode) && !isSparse) lines.push(id);
  for (const { fingerprint } of entries) if (fingerprint) lines.push(fingerprint);
  return hash('sha256', `${lines.join('\n')}\n`);
}

/** Most callers compare only the fingerprint, so paths are decoded on first use. */
export function snapshotOf(entries: readonly RawEntry[], format: ObjectFormat): Snapshot {
  let decoded: Entry[] | undefined;
  const tree = treeId(entries, format);
  return {
    fingerprint: fingerprintOf(entries, tree),
    rawTree: entries.some(({ isSparse, fingerprint }) => isSparse || fingerprint)
      ? undefined
      : tree,
    get entries() {
      decoded ??= decodeEntries(entries);
      return decoded;
    },
  };
}

/** The id that git gives these bytes, as `git hash-object --no-filters` prints it. */
export function blobId(bytes: Uint8Array, objectFormat: ObjectFormat): string {
  return createHash(objectFormat).update(blobHeader(bytes.length)).update(bytes).digest('hex');
}

export function blobHeader(size: number): string {
  return `blob ${size}\0`;
}

/** The id that `git write-tree` gives these entries, which are in git's path order. */
export function treeId(entries: readonly RawEntry[], format: ObjectFormat): string {
  // Trees hold ids as bytes. Decoding them all at once is much faster than one by one.
  const ids = Buffer.from(entries.map(({ id }) => id).join(''), 'hex').toString('latin1');
  let next = 0;
  let idEnd = 0;

  function hashFolder(prefix: string): string {
    let body = '';
    for (let entry = entries[next]; entry?.path.startsWith(prefix); entry = entries[next]) {
      const { path, mode, id } = entry;
      const slash = path.indexOf('/', prefix.length);
      if (slash === -1) {
        const idStart = idEnd;
        idEnd += id.length / 2;
        body += `${mode} ${path.slice(prefix.length)}\0${ids.slice(idStart, idEnd)}`;
        next++;
      } else {
        const name = path.slice(prefix.length, slash);
        body += `40000 ${name}\0${hashFolder(path.slice(0, slash + 1))}`;
      }
    }
    return hash(format, Buffer.from(`tree ${body.length}\0${body}`, 'latin1'), 'binary');
  }

  return Buffer.from(hashFolder(''), 'latin1').toString('hex');
}

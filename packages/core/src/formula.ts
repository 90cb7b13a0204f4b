import { createHash, hash } from 'node:crypto';
import { decodeEntries, type Entry, isRegularFile, type RawEntry, type Snapshot } from './entry.ts';

/** The hash function that a repository names its objects with. */
export type ObjectFormat = 'sha1' | 'sha256';

/** The fingerprint of entries in git's path order. docs/fingerprint.md specifies it. */
export function fingerprintOf(entries: readonly RawEntry[], format: ObjectFormat): string {
  const lines = [treeId(entries, format)];
  for (const { mode, id, isSparse } of entries)
    if (isRegularFile(mode) && !isSparse) lines.push(id);
  for (const { fingerprint } of entries) if (fingerprint) lines.push(fingerprint);
  return hash('sha256', `${lines.join('\n')}\n`);
}

/** Most callers compare only the fingerprint, so paths are decoded on first use. */
export function snapshotOf(entries: readonly RawEntry[], format: ObjectFormat): Snapshot {
  let decoded: Entry[] | undefined;
  return {
    fingerprint: fingerprintOf(entries, format),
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
  let next = 0;

  function folderId(prefix: string): string {
    let body = '';
    for (let entry = entries[next]; entry?.path.startsWith(prefix); entry = entries[next]) {
      const { path, mode, id } = entry;
      const slash = path.indexOf('/', prefix.length);
      if (slash === -1) {
        body += treeLine(mode, path.slice(prefix.length), id);
        next++;
      } else {
        const name = path.slice(prefix.length, slash);
        body += treeLine('40000', name, folderId(`${prefix}${name}/`));
      }
    }
    return hash(format, Buffer.from(`tree ${body.length}\0${body}`, 'latin1'));
  }

  return folderId('');
}

function treeLine(mode: string, name: string, id: string): string {
  return `${mode} ${name}\0${Buffer.from(id, 'hex').toString('latin1')}`;
}

import type { Named } from '@ship-gate/gate/records';
import type { Version } from './blobs.ts';
import type { Edit } from './edits.ts';
import { hasSecretName, hasSuspectName, isCode, isProgram } from './kinds.ts';
import { maskSecrets } from './mask.ts';
import { asText, isBinary, isRespelt, shareLine } from './text.ts';

/** Two texts to compare, or why a change is only named. */
export type Showing =
  | { before: Buffer; after: Buffer; isMasked: boolean }
  | { why: Named['why'] }
  | { tooLarge: number };

interface Subject extends Pick<Edit, 'path' | 'view'> {
  before: Version | undefined;
  after: Version | undefined;
  /** Git stores something else than what is on disk, and has a filter for the path. */
  isFiltered: boolean;
  isLink: boolean;
}

const NOTHING = Buffer.alloc(0);
const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize \d{1,20}\n$/;

/** What of a change is shown. Code is, whatever its name and bytes pose as. Private data is not. */
export function classify({ path, view, before, after, isFiltered, isLink }: Subject): Showing {
  const latest = after ?? before;
  if (!latest) return { before: NOTHING, after: NOTHING, isMasked: false };
  const isLocal = view === 'disk' && after !== undefined;
  const withheld = (version: Version): Named['why'] | undefined => {
    if (lfsHash(version)) return 'lfs';
    if (isCode(path, version.bytes) || (isLink && version === latest)) return undefined;
    if (hasSecretName(path)) return 'secret';
    return isBinary(version.bytes) ? 'binary' : undefined;
  };

  const why = withheld(latest);
  if (why) return { why };
  if (before && after && isRespelt(before.bytes, after.bytes)) return { why: 'line-endings' };
  const isEncrypted =
    isFiltered && before && after && !lfsHash(before) && !shareLine(before.bytes, after.bytes);
  if (isLocal && isEncrypted) return { why: 'encrypted' };
  if (isLocal && !isLink && !isCode(path, latest.bytes)) return { why: 'local' };
  if (isCut(latest)) return after ? { tooLarge: latest.size } : { why: 'binary' };

  // Before a file was first encrypted, git stored its plaintext.
  const from = before && !withheld(before) && !isEncrypted ? asText(before.bytes) : NOTHING;
  const to = after ? asText(after.bytes) : NOTHING;
  const language = isProgram(path, latest.bytes) ? 'program' : 'shell';
  const syntax = isCode(path, latest.bytes) || isLink ? language : 'data';
  const privacy = isLocal ? 'local' : hasSuspectName(path) ? 'suspect' : 'ordinary';
  return maskSecrets({ before: from, after: to }, { syntax, privacy });
}

/** The SHA-256 that an LFS pointer stands for. */
export function lfsHash({ bytes }: Version): string | undefined {
  return LFS_POINTER.exec(bytes.toString('latin1', 0, 1024))?.[1];
}

export function isCut({ bytes, size }: Version): boolean {
  return bytes.length < size;
}

import type { Named } from '@ship-gate/gate/records';
import type { Version } from './blobs.ts';
import type { Edit } from './edits.ts';
import type { Texts } from './hunks.ts';
import { isCode } from './kinds.ts';
import { asText, isBinary, isRespelt, shareLine } from './text.ts';

/** Why something is not shown. Only older receipts say `secret`, of a file that its name hid. */
export type Why = Exclude<Named['why'], 'secret'>;

/** Two texts to compare, or why a change is only named. */
export type Showing = Texts | { why: Why } | { tooLarge: number };

interface ChangedFile extends Pick<Edit, 'path' | 'view'> {
  before: Version | undefined;
  after: Version | undefined;
  /** Git stores something else than what is on disk, and has a filter for the path. */
  isFiltered: boolean;
  isLink: boolean;
}

const NOTHING = Buffer.alloc(0);
const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize \d{1,20}\n$/;

/** How a changed file is shown. Code is shown even if it looks binary, and plaintext behind a filter is not. */
export function classify({ path, view, before, after, isFiltered, isLink }: ChangedFile): Showing {
  const latest = after ?? before;
  if (!latest) return { before: NOTHING, after: NOTHING };
  const isLocal = view === 'disk' && after !== undefined;
  const withheld = (version: Version): Why | undefined => {
    if (lfsHash(version)) return 'lfs';
    if (isCode(path, version.bytes) || (isLink && version === latest)) return undefined;
    return isBinary(version.bytes) ? 'binary' : undefined;
  };

  const why = withheld(latest);
  if (why) return { why };
  if (before && after && isRespelt(before.bytes, after.bytes)) return { why: 'line-endings' };
  const isEncrypted =
    isFiltered && before && after && !lfsHash(before) && !shareLine(before.bytes, after.bytes);
  if (isLocal && isEncrypted) return { why: 'encrypted' };
  // A filter such as sops encrypts the values and leaves the keys, so some lines are shared.
  const isData = !isLink && !isCode(path, latest.bytes);
  if (isLocal && isFiltered && isData && !(before && lfsHash(before))) return { why: 'local' };
  if (isCut(latest)) return after ? { tooLarge: latest.size } : { why: 'binary' };

  // In the change that first encrypts a file, the old version is its plaintext, and must not be shown.
  const from = before && !withheld(before) && !isEncrypted ? asText(before.bytes) : NOTHING;
  const to = after ? asText(after.bytes) : NOTHING;
  return { before: from, after: to };
}

export function whyOf(showing: Showing | undefined): Why | undefined {
  return showing && 'why' in showing ? showing.why : undefined;
}

/** The SHA-256 that an LFS pointer stands for. */
export function lfsHash({ bytes }: Version): string | undefined {
  return LFS_POINTER.exec(bytes.toString('latin1', 0, 1024))?.[1];
}

export function isCut({ bytes, size }: Version): boolean {
  return bytes.length < size;
}

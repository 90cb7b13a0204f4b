import { isUtf8 } from 'node:buffer';
import { decodeText, type Named } from '@ship-gate/gate';
import type { Version } from './blobs.ts';

/** Two texts to compare, or why a change is only named. */
export type Showing =
  { before: Buffer; after: Buffer } | { why: Named['why'] } | { tooLarge: number };

const NOTHING = Buffer.alloc(0);
// git-crypt, transcrypt (OpenSSL's "Salted__" in base64), and age.
const CIPHERTEXT = /^(\0GITCRYPT\0|U2FsdGVkX1[\w+/=\n]+$|age-encryption\.org\/v1\n->)/;
const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize \d+\n$/;

/** Decided by the bytes alone: `.gitattributes` is part of the change, and can hide nothing. */
export function classify(before: Version | undefined, after: Version | undefined): Showing {
  const latest = after ?? before;
  if (!latest) return { before: NOTHING, after: NOTHING };
  if (isEncrypted(latest)) return { why: 'encrypted' };
  if (lfsHash(latest)) return { why: 'lfs' };
  if (isBinary(latest)) return { why: 'binary' };
  if (isCut(latest)) return after ? { tooLarge: latest.size } : { why: 'binary' };

  const from = before && !isBinary(before) ? asText(before) : NOTHING;
  const to = after ? asText(after) : NOTHING;
  const isRespelt = before && after && to.length > 0 && withoutCr(from) === withoutCr(to);
  return isRespelt ? { why: 'line-endings' } : { before: from, after: to };
}

export function isEncrypted({ bytes }: Version): boolean {
  return CIPHERTEXT.test(start(bytes));
}

/** The SHA-256 that an LFS pointer stands for. */
export function lfsHash({ bytes }: Version): string | undefined {
  return LFS_POINTER.exec(start(bytes))?.[1];
}

export function isCut({ bytes, size }: Version): boolean {
  return bytes.length < size;
}

// Git calls any file with a NUL binary, so one NUL in a comment would hide a whole program.
function isBinary(version: Version): boolean {
  const sample = version.bytes.subarray(0, 8000);
  if (isUtf16(sample) || !sample.includes(0)) return false;
  const nuls = sample.reduce((count, byte) => count + (byte === 0 ? 1 : 0), 0);
  return nuls > sample.length / 8 || !isUtf8(version.bytes);
}

function asText({ bytes }: Version): Buffer {
  return isUtf16(bytes) ? Buffer.from(decodeText(bytes)) : bytes;
}

function isUtf16(bytes: Buffer): boolean {
  return /^(\xff\xfe|\xfe\xff)/.test(start(bytes));
}

function start(bytes: Buffer): string {
  return bytes.toString('latin1', 0, 1024);
}

function withoutCr(bytes: Buffer): string {
  return bytes.toString('latin1').replaceAll('\r\n', '\n');
}

import { isUtf8 } from 'node:buffer';
import { decodeText } from '@ship-gate/gate/files';

const SAMPLE = 8000;

/** Git calls any file with a NUL binary, so a few stray bytes in a comment would hide a program. */
export function isBinary(bytes: Buffer): boolean {
  const sample = bytes.subarray(0, SAMPLE);
  const text = decode(sample).toString();
  const nuls = text.split('\0').length - 1;
  if (nuls === 0 || (nuls <= text.length / 8 && isUtf8(bytes))) return false;
  const stray = text.match(/[^\P{Cc}\t\r\n]|\ufffd/gu)?.length ?? 0;
  return stray > Math.max(text.length / 100, Math.min(text.length / 3, 32));
}

/** Whether two texts differ at most in line endings and in UTF-16 encoding. */
export function isRespelt(a: Buffer, b: Buffer): boolean {
  const [from, to] = [a, b].map((bytes) => latin1(decode(bytes)).replaceAll('\r\n', '\n'));
  return to !== '' && from === to;
}

/**
 * Decodes UTF-16. A shell would run ASCII commands that follow a byte-order mark, and decoded those
 * look like Chinese. Such a file is shown both ways.
 */
export function asText(bytes: Buffer): Buffer {
  if (!isUtf16(bytes)) return bytes;
  if (!/[\n -~]{2}/.test(latin1(bytes))) return decode(bytes);
  const raw = `\n[The same UTF-16 file, as a shell reads it]\n${latin1(bytes).replaceAll('\0', '')}`;
  return Buffer.concat([decode(bytes), Buffer.from(raw, 'latin1')]);
}

/** Whether a line with a word in it is in both. A file and its encrypted form share none. */
export function shareLine(a: Buffer, b: Buffer): boolean {
  const lines = (bytes: Buffer): string[] => latin1(bytes).split(/\r?\n/);
  const known = new Set(lines(a));
  return lines(b).some((line) => known.has(line) && /[a-z]/i.test(line));
}

function decode(bytes: Buffer): Buffer {
  return isUtf16(bytes) ? Buffer.from(decodeText(bytes)) : bytes;
}

function isUtf16(bytes: Buffer): boolean {
  return /^(\xff\xfe|\xfe\xff)/.test(bytes.toString('latin1', 0, 2)) && bytes.includes(0);
}

function latin1(bytes: Buffer): string {
  return bytes.toString('latin1');
}

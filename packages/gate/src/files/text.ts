import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type ErrorCode, ShipGateError } from '@ship-gate/core';

export const MEGABYTE = 2 ** 20;

/** UTF-8, or what a byte-order mark says. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** A text file of at most `limit` bytes, or undefined if there is none. */
export function readText(file: string, limit = MEGABYTE): string | undefined {
  const bytes = readBytes(file, limit);
  return bytes && decodeText(bytes);
}

export function readBytes(file: string, limit: number): Buffer | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new ShipGateError('unreadable', `${file} is not a regular file.`);
    if (stats.size > limit) throw tooLarge(file, limit);
    return readFileSync(file);
  } catch (cause) {
    throw fileError('unreadable', `Cannot read ${file}`, cause);
  }
}

export function tooLarge(file: string, limit: number): ShipGateError {
  return new ShipGateError(
    'too-large',
    `${file} is larger than the limit of ${limit / MEGABYTE} MB.`,
  );
}

export function fileError(code: ErrorCode, what: string, cause: unknown): ShipGateError {
  if (cause instanceof ShipGateError) return cause;
  const why = cause instanceof Error ? cause.message : String(cause);
  return new ShipGateError(code, `${what}: ${why}`, { cause });
}

import { displayPath } from '@ship-gate/core';

const MAX_NAMED = 10;

/** The first few of some paths, for a message. */
export function nameFiles(paths: readonly string[]): readonly string[] {
  return firstFew(paths.map(displayPath));
}

export function firstFew(lines: readonly string[]): readonly string[] {
  const more = lines.length - MAX_NAMED;
  return more > 0 ? [...lines.slice(0, MAX_NAMED), `and ${more} more`] : lines;
}

/** A limit, or what was used of one. It has two decimals, or more where the limit is that small. */
export function amount(value: number, limit = value): string {
  const decimals = limit > 0 && limit < 1 ? 1 + Math.ceil(-Math.log10(limit)) : 2;
  return value.toLocaleString('en', { maximumFractionDigits: Math.min(decimals, 20) });
}

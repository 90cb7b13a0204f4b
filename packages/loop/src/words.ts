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

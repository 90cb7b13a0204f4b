import { printable } from '@ship-gate/core';
import type { Base } from '@ship-gate/gate/records';

const NAME =
  /(?<=^|[\s(])\d{4}-\d\d-\d\d-[a-z0-9-]{1,61}-(r\d+|override)-(?:[0-9a-f]{3}\.){0,3}([0-9a-f]{6})(?![\w-]|\.\w)/g;

/** Cuts each review's name to its round and its last digits, as in `r2-9f3ac1`. A path stays whole. */
export function shortNames(text: string): string {
  return text.replace(NAME, '$1-$2');
}

export function nameOf({ name }: { name: string }): string {
  return printable(shortNames(name));
}

export function describeBase(base: Base): string {
  if (base.kind === 'commit') return `commit ${base.commit.slice(0, 12)}`;
  if (base.kind === 'review') return `review ${nameOf(base)}`;
  return base.kind === 'empty' ? 'the empty tree' : 'a base that is not on record';
}

// Every edit of a text makes some two lines neighbours, whether it adds, removes, moves or indents.
// A merge with no conflict keeps them so, and other work seldom makes the same pairs.
import { hash } from 'node:crypto';
import { hasCode } from '@ship-gate/core';
import { MEGABYTE } from '@ship-gate/gate';
import { withBlobs } from '../diff/blobs.ts';
import type { Situation } from './situation.ts';

const MAX_TEXT = 4 * MEGABYTE;
const PAIRS_KEPT = 16;

/** The pairs of neighbouring lines in some blobs, by id. A blank line stands before the first. */
export type Pairs = Map<string, Set<string>>;

/** Leaves out a very large blob, and all if one is missing. */
export async function readPairs(
  { repository, content }: Situation,
  ids: readonly string[],
  moreObjects?: string,
): Promise<Pairs> {
  const objects = [content.objects, moreObjects].filter((folder) => folder !== undefined);
  const pairs: Pairs = new Map();
  try {
    for await (const { blobs } of withBlobs(repository, objects, [...new Set(ids)], (id) => [id])) {
      for (const [id, { bytes, size }] of blobs) {
        if (size <= MAX_TEXT) pairs.set(id, pairsIn(bytes.toString()));
      }
    }
  } catch (error) {
    if (!hasCode(error, 'missing-object')) throw error;
  }
  return pairs;
}

/** The hashes of a few of `pairs`, from first to last. No line that `hunks` masks is among them. */
export function samplePairs(pairs: readonly string[], hunks: string): string[] {
  const shown = new Set(['', ...linesOf(hunks).map((line) => line.slice(1))]);
  const usable = pairs.filter((pair) => pair.split('\n').every((line) => shown.has(line)));
  const step = Math.max(1, (usable.length - 1) / (PAIRS_KEPT - 1));
  const kept = new Set(Array.from({ length: PAIRS_KEPT }, (_, at) => Math.round(at * step)));
  return usable.filter((_, at) => kept.has(at)).map(hashPair);
}

export function hashPair(pair: string): string {
  return hash('sha256', pair).slice(0, 12);
}

function pairsIn(text: string): Set<string> {
  return new Set(linesOf(text).map((line, at, lines) => `${lines[at - 1] ?? ''}\n${line}`));
}

function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trimEnd());
}

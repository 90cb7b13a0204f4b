import { StringDecoder } from 'node:string_decoder';
import { displayPath, type Fix, ShipGateError } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import { conversionsIn, type Diff, type Section } from './diff.ts';

// A line's mark, a character of four bytes, and the line break.
const SHORTEST_CUT = 6;
const LEAVE_OUT =
  'Put what does not ship in .gitignore, or first land an edit that lists generated files under review.summarize';

/** As much of a diff as one prompt holds. */
export interface Part {
  files: string[];
  text: string;
}

type Piece = Pick<Section, 'heading' | 'hunks'> & { path?: string };

/** What is kept whole, best first. */
const UNITS = ['file', 'line', 'character'] as const;
type Unit = (typeof UNITS)[number];

/**
 * Splits a diff between files. Where that takes too many parts, it splits between lines, and then
 * inside them. Past the limit it throws, with `fix`.
 */
export function splitDiff(
  diff: Diff,
  { maxPartBytes, maxParts }: Config['review'],
  fix: Fix,
): Part[] {
  const huge = diff.sections.find(({ isTooLarge }) => isTooLarge);
  if (huge) {
    const message = `${displayPath(huge.path)} is ${kilobytes(huge.bytes)} of text, which is more than can be compared.\n${LEAVE_OUT}.`;
    throw new ShipGateError('too-large', message, { fix });
  }
  let { bytes } = diff;
  if (bytes <= maxParts * maxPartBytes) {
    const shown = diff.sections.filter(({ isConversion }) => !isConversion);
    for (const unit of UNITS) {
      const parts = fill([...shown, ...conversions(diff)], maxPartBytes, unit);
      if (parts.length <= maxParts) return parts;
      // A file's heading is repeated in each of its parts.
      bytes = parts.reduce((sum, { text }) => sum + size(text), 0);
    }
  }
  const largest = diff.sections.toSorted((a, b) => b.bytes - a.bytes).slice(0, 5);
  const lines = [
    `The diff is at least ${kilobytes(bytes)}, which does not fit in ${maxParts} parts of ${kilobytes(maxPartBytes)}. The largest files:`,
    ...largest.map(({ path, bytes }) => `${kilobytes(bytes).padStart(9)}  ${displayPath(path)}`),
    `${LEAVE_OUT}. Or review less at a time, or raise review.maxParts.`,
  ];
  throw new ShipGateError('too-large', lines.join('\n'), { fix });
}

function fill(pieces: readonly Piece[], limit: number, unit: Unit): Part[] {
  const parts: { paths: Set<string>; texts: string[]; room: number }[] = [];
  for (const { path, heading, hunks } of pieces) {
    let rest = Buffer.from(hunks && `${hunks}\n`);
    let opening = `${heading}\n`;
    do {
      let part = parts.at(-1);
      let length = part && fit(rest, part.room - Buffer.byteLength(opening), unit);
      if (!part || length === undefined) {
        part = { paths: new Set(), texts: [], room: limit };
        parts.push(part);
        // A very long path can fill a small part by itself.
        const room = Math.max(limit - Buffer.byteLength(opening), 100);
        length = fit(rest, room, unit) ?? fit(rest, room, 'line') ?? fit(rest, room, 'character');
      }
      const taken = rest.toString('utf8', 0, length);
      const text = (opening + taken).replace(/\n$/, '');
      if (path !== undefined) part.paths.add(path);
      part.texts.push(text);
      part.room -= size(text);
      // The rest of a line gets the line's mark again, so that it cannot pass for a heading.
      const mark = taken.endsWith('\n') ? '' : text.charAt(text.lastIndexOf('\n') + 1);
      opening = `${heading} continued\n${mark}`;
      rest = rest.subarray(length);
    } while (rest.length > 0);
  }
  return parts.map(({ paths, texts }) => ({ files: [...paths], text: texts.join('\n') }));
}

/** How many bytes of `lines` fit in `room` with no `unit` cut in two, if any do. */
function fit(lines: Buffer, room: number, unit: Unit): number | undefined {
  if (lines.length <= room) return lines.length;
  if (unit === 'file' || room <= 0) return undefined;
  const whole = lines.lastIndexOf('\n', room - 1) + 1;
  if (unit === 'line' || room - whole < SHORTEST_CUT) return whole || undefined;
  // One byte is kept for the line break. The decoder holds back a character that is not whole.
  return Buffer.byteLength(new StringDecoder().write(lines.subarray(0, room - 1)));
}

function conversions(diff: Diff): Piece[] {
  const count = conversionsIn(diff);
  const heading = `=== Files that differ ON DISK only in line endings, or as LFS checks them out: ${count}`;
  return count > 0 ? [{ heading, hunks: '' }] : [];
}

function size(text: string): number {
  return Buffer.byteLength(text) + 1;
}

function kilobytes(bytes: number): string {
  return `${Math.ceil(bytes / 1000).toLocaleString('en')} kB`;
}

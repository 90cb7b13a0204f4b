import { displayPath, type Fix, ShipGateError } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import type { Diff, Section } from './diff.ts';
import { pack } from './pack.ts';

const CONVERSIONS_LISTED = 20;

/** As much of a diff as one prompt holds. */
export interface Part {
  files: string[];
  text: string;
}

interface Piece {
  path: string | undefined;
  text: string;
}

/** Splits a diff between files where it can, else between lines. Past the limit it throws, with `fix`. */
export function splitDiff(
  diff: Diff,
  { maxPartBytes, maxParts }: Config['review'],
  fix: Fix,
): Part[] {
  if (diff.bytes <= maxParts * maxPartBytes) {
    const shown = diff.sections.filter(({ isConversion }) => !isConversion);
    const pieces = [
      ...shown.flatMap((section) => cut(section, maxPartBytes)),
      ...conversions(diff),
    ];
    const parts = pack(pieces, ({ text }) => size(text), maxPartBytes).map((group) => ({
      files: [...new Set(group.flatMap(({ path }) => path ?? []))],
      text: group.map(({ text }) => text).join('\n'),
    }));
    if (parts.length <= maxParts) return parts;
  }
  const largest = diff.sections.toSorted((a, b) => b.bytes - a.bytes).slice(0, 5);
  const lines = [
    `The diff is at least ${kilobytes(diff.bytes)}, which does not fit in ${maxParts} parts of ${kilobytes(maxPartBytes)}. The largest files:`,
    ...largest.map(({ path, bytes }) => `${kilobytes(bytes).padStart(9)}  ${displayPath(path)}`),
    'Put what does not ship in .gitignore, list generated files under review.summarize, review less at a time, or raise review.maxParts.',
  ];
  throw new ShipGateError('too-large', lines.join('\n'), { fix });
}

function cut({ path, heading, hunks, bytes }: Section, limit: number): Piece[] {
  if (bytes <= limit) return [{ path, text: hunks ? `${heading}\n${hunks}` : heading }];
  const room = Math.max(limit - size(`${heading} continued`), 100);
  // A minified file is one long line. A character takes at most four bytes.
  const longLine = new RegExp(`.{1,${Math.floor((room - 1) / 4)}}`, 'gsu');
  const lines = hunks.split('\n').flatMap((line) => {
    if (size(line) <= room) return [line];
    // The mark keeps the rest of a line from passing for a heading.
    return (line.slice(1).match(longLine) ?? []).map((chunk) => line.charAt(0) + chunk);
  });
  return pack(lines, size, room).map((group, index) => ({
    path,
    text: [index === 0 ? heading : `${heading} continued`, ...group].join('\n'),
  }));
}

function conversions({ sections }: Diff): Piece[] {
  const headings = sections
    .filter(({ isConversion }) => isConversion)
    .map(({ heading }) => heading);
  const more = headings.length - CONVERSIONS_LISTED;
  const rest = more > 0 ? [`=== ${more} more files differ on disk only in these ways`] : [];
  return [...headings.slice(0, CONVERSIONS_LISTED), ...rest].map((text) => ({
    path: undefined,
    text,
  }));
}

function size(text: string): number {
  return Buffer.byteLength(text) + 1;
}

function kilobytes(bytes: number): string {
  return `${Math.ceil(bytes / 1000).toLocaleString('en')} kB`;
}

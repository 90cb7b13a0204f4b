import { printable } from '../terminal/text.ts';

/** A reviewer's text in pieces. Its code is all that we take as markup. */
export type Passage =
  | { kind: 'code'; lines: string[] }
  /** In each line the odd pieces are code. */
  | { kind: 'paragraph'; lines: string[][] };

const FENCE = /^\s*```[\w+#.-]*\s*$/;
const SPAN = /(?<!`)`([^`]+)`(?!`)/;

export function readProse(text: string): Passage[] {
  const lines = text.trimEnd().split(/\r?\n/).map(printable);
  const lastFence = lines.findLastIndex((line) => FENCE.test(line));
  const passages: Passage[] = [];
  let current: Passage | undefined;
  for (const [index, line] of lines.entries()) {
    if (current?.kind === 'code') {
      if (FENCE.test(line)) current = undefined;
      else current.lines.push(line);
    } else if (FENCE.test(line) && index < lastFence) {
      current = { kind: 'code', lines: [] };
      passages.push(current);
    } else if (!line.trim()) current = undefined;
    else if (current) current.lines.push(splitSpans(line));
    else {
      current = { kind: 'paragraph', lines: [splitSpans(line)] };
      passages.push(current);
    }
  }
  return passages;
}

export function splitSpans(line: string): string[] {
  return line.split(SPAN);
}

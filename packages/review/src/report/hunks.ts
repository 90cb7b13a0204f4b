/** One line of a diff, with its number on each side that has it. */
export interface DiffLine {
  text: string;
  before?: number;
  after?: number;
}

export interface Hunk {
  header: string;
  /** The number that its first line has, or would have, on each side. */
  start: { before: number; after: number };
  lines: DiffLine[];
}

export function parseHunks(unified: string): Hunk[] {
  const hunks: Hunk[] = [];
  const next = { before: 0, after: 0 };
  for (const line of unified.split('\n')) {
    const header = /^@@ -(\d+)(,0)?\S* \+(\d+)(,0)?\S* @@/.exec(line);
    if (header) {
      // An empty side names the line before the hunk.
      next.before = Number(header[1]) + (header[2] ? 1 : 0);
      next.after = Number(header[3]) + (header[4] ? 1 : 0);
      hunks.push({ header: line, start: { ...next }, lines: [] });
    } else if (/^[-+ ]/.test(line)) {
      hunks.at(-1)?.lines.push({
        text: line.slice(1),
        before: line.startsWith('+') ? undefined : next.before++,
        after: line.startsWith('-') ? undefined : next.after++,
      });
    }
  }
  return hunks;
}

/** Where a line of the old side is on the new one. For a line that is gone, what took its place. */
export function followLine(hunks: readonly Hunk[], line: number): number {
  let shift = 0;
  for (const { start, lines } of hunks) {
    if (line < start.before) break;
    let next = start.after;
    for (const { before, after } of lines) {
      if (before === line) return after ?? next;
      if (after !== undefined) next = after + 1;
      shift += Number(before === undefined) - Number(after === undefined);
    }
  }
  return line + shift;
}

import type { Mode, RawEntry } from '../entry.ts';
import type { RawPath } from '../path.ts';

/**
 * What is at a path now: a file, an executable file or a link, with its id; a folder; a special
 * file, such as a pipe; or nothing.
 * It is text, because threads exchange that far faster than objects.
 */
export type Found = `${'f' | 'x' | 'l'}${string}` | 'd' | 's' | '-';

/** What was found at a list of paths, each part in the list's order. */
export class Reading {
  /** Files and links. */
  readonly entries: RawEntry[] = [];
  readonly folders: RawPath[] = [];
  /** Pipes, sockets and devices. */
  readonly special: RawPath[] = [];
  readonly missing: RawPath[] = [];
  readonly #paths: readonly RawPath[];
  #next = 0;

  constructor(paths: readonly RawPath[]) {
    this.#paths = paths;
  }

  /** Takes the `Found` lines of the next paths, and says how many there were. */
  add(text: string): number {
    const lines = text.split('\n');
    for (const line of lines) {
      const path = this.#paths[this.#next++] ?? '';
      const kind = line[0];
      if (kind === 'd') this.folders.push(path);
      else if (kind === 's') this.special.push(path);
      else if (kind === '-') this.missing.push(path);
      else this.entries.push({ path, mode: modeOf(kind), id: line.slice(1) });
    }
    return lines.length;
  }
}

function modeOf(kind: string | undefined): Mode {
  if (kind === 'f') return '100644';
  return kind === 'x' ? '100755' : '120000';
}

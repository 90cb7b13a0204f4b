import type { Mode, RawEntry } from '../entry.ts';
import type { RawPath } from '../path.ts';

/** What was found at a list of paths, each part in the list's order. */
export class Reading {
  /** Files and links. */
  readonly entries: RawEntry[] = [];
  readonly folders: RawPath[] = [];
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
      if (line === 'folder') this.folders.push(path);
      else if (line === 'missing') this.missing.push(path);
      else this.entries.push({ path, mode: modeOf(line), id: line.slice('100644 '.length) });
    }
    return lines.length;
  }
}

/** A constant, where a slice would be one more string to keep for each file. */
function modeOf(line: string): Mode {
  if (line.startsWith('100644')) return '100644';
  return line.startsWith('100755') ? '100755' : '120000';
}

import type { Options } from '@ship-gate/core';

/** What a command is given. It can be passed to any library call as its options. */
export interface Context extends Required<Options> {
  /** Wipes the line of progress, before something else is written to the terminal. */
  clearProgress: () => void;
  /** Prints lines on stderr at once, where stdout belongs to another program. */
  announce: (lines: string[]) => void;
  /** Prints a line of the output now, ahead of the rest. With `--json` it prints nothing. */
  tell: (line: string) => void;
}

/** 0: open or approved. 1: blocked, or changes needed. 2: could not tell. */
export type ExitCode = 0 | 1 | 2;

/** What a command has to say. Commands return it; only `respond` prints. */
export interface Output {
  /** Only `exec` has others, from its command. */
  exitCode: ExitCode | (number & {});
  json: unknown;
  /** Lines for people, with all outside text already made printable. */
  text: string[];
  /** Commands to GitHub Actions. No line of `text` can be one. */
  annotations?: string[];
}

import { quote } from 'shlex';

/** The way out of a refusal. */
export interface Fix {
  /** The programs to start, in turn, each with its arguments. */
  steps: string[][];
  /** Where to start them. Default: the folder that the call was given. */
  folder?: string;
  /** True where an agent must hand the fix to a person. */
  needsPerson: boolean;
  /** All of it as one line, for a message. To run the fix, start its `steps`. */
  command: string;
}

export function makeFix(
  steps: string[][],
  { folder, needsPerson = false }: { folder?: string; needsPerson?: boolean } = {},
): Fix {
  const all = folder === undefined ? steps : [['cd', folder], ...steps];
  return {
    steps,
    folder,
    needsPerson,
    command: all.map((words) => words.map(quote).join(' ')).join(' && '),
  };
}

/** A fix that is one ship-gate command. */
export function shipGateFix(...args: string[]): Fix {
  return makeFix([['ship-gate', ...args]]);
}

export function forPerson(fix: Fix): Fix {
  return { ...fix, needsPerson: true };
}

/** Moves a file that cannot be read out of the way, and so loses nothing. */
export function setAsideFix(file: string, ending = 'broken'): Fix {
  return makeFix([['mv', file, `${file}.${ending}`]], { needsPerson: true });
}

/** Git's words for exactly these paths. Without the prefix, `*.js` would name every script. */
export function literalPaths(paths: readonly string[]): string[] {
  return ['--', ...paths.map((path) => (/^:|[*?[\\]/.test(path) ? `:(literal)${path}` : path))];
}

/** The words of a command line for each flag that has a value. */
export function asFlags(flags: Record<string, string | undefined>): string[] {
  return Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, value],
  );
}

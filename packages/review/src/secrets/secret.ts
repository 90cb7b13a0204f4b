export interface Place {
  start: number;
  end: number;
}

/** Where a text holds a secret value. */
export interface Secret extends Place {
  /** For people, such as `GitHub token`. */
  kind: string;
  /**
   * `token`: it has a form that only a secret has.
   * `password`: it stands where a password does. `likely`: it might be anything.
   */
  evidence: 'token' | 'password' | 'likely';
}

/** The place of a match's first group, else of all of it. The pattern needs the flag `d`. */
export function placeOf(match: RegExpMatchArray, offset = 0): Place {
  const [start = 0, end = 0] = match.indices?.[1] ?? match.indices?.[0] ?? [];
  return { start: offset + start, end: offset + end };
}

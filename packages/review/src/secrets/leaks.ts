import type { Masks } from './masks.ts';
import { holdsPasswords } from './stores.ts';

/** A secret that a push would publish. */
export interface Leak {
  /** Undefined for a commit's message. */
  path?: string;
  line: number;
  kind: string;
  /** Undefined where the subject itself holds it. */
  commit?: string;
}

/** What a scan goes by. */
export interface ScanRules {
  masks: Masks;
  /** Whether a path may hold secrets. */
  isAllowed: (path: string) => boolean;
}

/**
 * Follows secrets from one version of a file to the next. A value that an older version holds, in
 * whichever file, is no leak: it was published before, or is reported where it came in.
 */
export class Leaks {
  readonly #rules: ScanRules;
  readonly #old = new Set<string>();
  readonly #added: (Leak & { value: string })[] = [];

  constructor(rules: ScanRules) {
    this.#rules = rules;
  }

  /** Takes one changed file. A new one has no `before`, and a merge gives it several. */
  add(path: string | undefined, before: readonly Buffer[], after: Buffer): void {
    const { masks, isAllowed } = this.#rules;
    for (const bytes of before)
      for (const { value } of sureSecrets(masks, path, bytes, true)) this.#old.add(value);
    if (path !== undefined && isAllowed(path)) return;
    for (const secret of sureSecrets(masks, path, after, before.length === 0))
      this.#added.push({ path, ...secret });
  }

  /** The leaks in the files since the last call. The lines of one key count once. */
  take(commit?: string): Leak[] {
    const news = this.#added.splice(0).filter(({ value }) => !this.#old.has(value));
    return news
      .filter(
        ({ path, kind }, index) =>
          path !== news[index - 1]?.path ||
          kind !== news[index - 1]?.kind ||
          kind !== 'private key',
      )
      .map(({ value, ...leak }) => ({ ...leak, commit }));
  }
}

/** Tokens, and the passwords in a new file of secrets. */
function sureSecrets(
  masks: Masks,
  path: string | undefined,
  bytes: Buffer,
  isNew: boolean,
): { value: string; kind: string; line: number }[] {
  const takesPasswords = path !== undefined && isNew && holdsPasswords(path, bytes);
  let [line, counted] = [1, 0];
  return masks
    .scan(bytes, { path })
    .filter(({ evidence }) => evidence === 'token' || (evidence === 'password' && takesPasswords))
    .map(({ start, end, kind }) => {
      line += bytes.toString('latin1', counted, start).split('\n').length - 1;
      counted = start;
      return { value: bytes.toString('latin1', start, end), kind, line };
    });
}

import { findSecrets } from './scanner.ts';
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

/**
 * Follows secrets from one version of a file to the next. A value that an older version holds, in
 * whichever file, is no news: it was published before, or is reported where it came in.
 */
export class Leaks {
  readonly #isAllowed: (path: string) => boolean;
  readonly #old = new Set<string>();
  readonly #added: (Leak & { value: string })[] = [];

  constructor(isAllowed: (path: string) => boolean) {
    this.#isAllowed = isAllowed;
  }

  /** Takes one changed file. A new one has no `before`, and a merge gives it several. */
  add(path: string | undefined, before: readonly Buffer[], after: Buffer): void {
    for (const bytes of before)
      for (const { value } of sureSecrets(path, bytes, true)) this.#old.add(value);
    if (path !== undefined && this.#isAllowed(path)) return;
    for (const secret of sureSecrets(path, after, before.length === 0))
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
  path: string | undefined,
  bytes: Buffer,
  isNew: boolean,
): { value: string; kind: string; line: number }[] {
  const text = bytes.toString('latin1');
  const takesPasswords = path !== undefined && isNew && holdsPasswords(path, bytes);
  let [line, counted] = [1, 0];
  return findSecrets(text, { path })
    .filter(({ evidence }) => evidence === 'token' || (evidence === 'password' && takesPasswords))
    .map(({ start, end, kind }) => {
      line += text.slice(counted, start).split('\n').length - 1;
      counted = start;
      return { value: text.slice(start, end), kind, line };
    });
}

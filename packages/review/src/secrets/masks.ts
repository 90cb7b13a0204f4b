import { findSecrets, type Origin } from './scanner.ts';
import type { Secret } from './secret.ts';
import { looksRandom } from './values.ts';

export const MASK = /\[secret \d+\]/;

// A password such as `medium` is also a word, and may be one of the reviewer's own.
const UNMISTAKABLE = /^(?=.*\d).{6}|.{16}/;

// Where a value that is known from another file can stand and hide no code: as a whole string, or
// as one word that is not called.
const SLOTS = [/(?<=["'`])[^\s"'`()]{12,200}(?=["'`])/g, /(?<!\w)\w{12,200}(?![\w(])/g];

/** Puts `[secret 1]`, `[secret 2]` and so on in place of secrets. A value keeps its number. */
export class Masks {
  readonly #numbers = new Map<string, number>();
  readonly #random = new Set<string>();

  /** Notes the random secrets in a file, which every other file then gets masked too. */
  learn(bytes: Buffer, origin: Origin): void {
    const text = bytes.toString('latin1');
    for (const { start, end } of findSecrets(text, origin)) {
      const value = text.slice(start, end);
      if (looksRandom(value)) this.#random.add(value);
    }
  }

  /** A file's bytes, masked. With no secret in it, the same buffer. */
  file(bytes: Buffer, origin: Origin): Buffer {
    const text = bytes.toString('latin1');
    const masked = SLOTS.reduce(
      (rest, slot) =>
        rest.replace(slot, (value) => (this.#random.has(value) ? this.#label(value) : value)),
      this.#mask(text, findSecrets(text, origin)),
    );
    return masked === text ? bytes : Buffer.from(masked, 'latin1');
  }

  /**
   * For what a change is judged by, such as the project's rules. Only the text itself has a say,
   * or `A_PASSWORD=Never call eval` in the change would strike that rule.
   */
  byForm(text: string): string {
    return this.#mask(text, findSecrets(text));
  }

  /** Prose may quote a password with no key beside it, so values that a file held are masked too. */
  prose(text: string): string {
    const known = [...this.#numbers.keys()]
      .filter((value) => UNMISTAKABLE.test(value) && text.includes(value))
      .sort((a, b) => b.length - a.length);
    return this.byForm(
      known.reduce((rest, value) => rest.replaceAll(value, this.#label(value)), text),
    );
  }

  #mask(text: string, secrets: readonly Secret[]): string {
    let masked = '';
    let done = 0;
    for (const { start, end } of secrets) {
      masked += text.slice(done, start) + this.#label(text.slice(start, end));
      done = end;
    }
    return masked + text.slice(done);
  }

  #label(value: string): string {
    if (!this.#numbers.has(value)) this.#numbers.set(value, this.#numbers.size + 1);
    return `[secret ${this.#numbers.get(value)}]`;
  }
}

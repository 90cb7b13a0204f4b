import { findSecrets, type Origin } from './scanner.ts';

export const MASK = /\[secret \d+\]/;

// A password such as `medium` is also a word, and may be one of the reviewer's own.
const UNMISTAKABLE = /^(?=.*\d).{6}|.{16}/;

/** Puts `[secret 1]`, `[secret 2]` and so on in place of secrets. A value keeps its number. */
export class Masks {
  readonly #numbers = new Map<string, number>();

  /** A file's bytes, masked. With no secret in it, the same buffer. */
  file(bytes: Buffer, origin: Origin): Buffer {
    const text = bytes.toString('latin1');
    const masked = this.#mask(text, origin);
    return masked === text ? bytes : Buffer.from(masked, 'latin1');
  }

  /** Prose may quote a password with no key beside it, so values that a file held are masked too. */
  prose(text: string): string {
    const known = [...this.#numbers.keys()]
      .filter((value) => UNMISTAKABLE.test(value) && text.includes(value))
      .sort((a, b) => b.length - a.length);
    return this.#mask(
      known.reduce((rest, value) => rest.replaceAll(value, this.#label(value)), text),
      {},
    );
  }

  #mask(text: string, origin: Origin): string {
    let masked = '';
    let done = 0;
    for (const { start, end } of findSecrets(text, origin)) {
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

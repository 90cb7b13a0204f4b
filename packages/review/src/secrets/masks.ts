import { hash } from 'node:crypto';
import { findKnown, isTelling, isUnmistakable, keylessForms, type Source } from './known.ts';
import { SOUNDS_SECRET } from './literals.ts';
import { findSecrets, type Origin } from './scanner.ts';
import type { Place, Secret } from './secret.ts';

export const MASK = /\[secret \d+\]/;

const AFTER_SECRET_KEY = new RegExp(
  `(${SOUNDS_SECRET.source})\\w*(\\W{1,12}value)?\\W{1,12}$`,
  'i',
);

/** Puts `[secret 1]`, `[secret 2]` and so on in place of secrets. A value keeps its number. */
export class Masks {
  readonly #numbers = new Map<string, number>();
  readonly #inProse = new Set<string>();
  readonly #inFiles = new Set<string>();
  readonly #scans = new Map<string, Secret[]>();

  /** The secrets in a file. A round reads a file for the diff, the copy and its commits, and scans it once. */
  scan(bytes: Buffer, origin: Origin): Secret[] {
    if (bytes.length === 0) return [];
    const key = `${hash('sha256', bytes)} ${origin.isLocal === true} ${origin.path}`;
    const secrets = this.#scans.get(key) ?? findSecrets(bytes.toString('latin1'), origin);
    this.#scans.set(key, secrets);
    return secrets;
  }

  /** Notes the secrets in a file. From then on they can be masked elsewhere, with no key beside them. */
  learn(bytes: Buffer, origin: Origin, source: Source): void {
    for (const secret of this.scan(bytes, origin)) {
      const value = bytes.toString('latin1', secret.start, secret.end);
      if (!isTelling(value, secret)) continue;
      this.#inProse.add(value);
      for (const form of keylessForms(value, source)) this.#inFiles.add(form);
    }
  }

  /** Whether a file with no secret of its own can still get a mask. */
  get hasLearned(): boolean {
    return this.#inFiles.size > 0;
  }

  /** A file's bytes, masked. With no secret in it, the same buffer. */
  file(bytes: Buffer, origin: Origin): Buffer {
    const text = bytes.toString('latin1');
    const keyed = this.#mask(text, this.scan(bytes, origin));
    const masked = this.#mask(keyed, findKnown(keyed, this.#inFiles, origin.path));
    return masked === text ? bytes : Buffer.from(masked, 'latin1');
  }

  /**
   * For what a change is judged by, such as the project's rules. Only the text itself has a say,
   * or `A_PASSWORD=Never call eval` in the change would strike that rule.
   */
  byForm(text: string): string {
    return this.#mask(text, findSecrets(text));
  }

  /**
   * Prose may quote a password with no key beside it, so values that a file held are masked too.
   * One with a space or a `"` needs its key. Otherwise `A_PASSWORD=SQL injection in login` in the
   * change would strike those words from a finding, or a piece of JSON from the answer.
   */
  prose(text: string): string {
    const values = [...new Set([...this.#inProse, ...this.#numbers.keys()])]
      .filter((value) => isUnmistakable(value) && text.includes(value))
      .sort((a, b) => b.length - a.length);
    const without = (rest: string, value: string): string =>
      rest.replaceAll(value, (_, at: number) =>
        /[\s"]/.test(value) && !AFTER_SECRET_KEY.test(rest.slice(Math.max(0, at - 100), at))
          ? value
          : this.#label(value),
      );
    return this.byForm(values.reduce(without, text));
  }

  #mask(text: string, places: readonly Place[]): string {
    let masked = '';
    let done = 0;
    for (const { start, end } of places) {
      // Two rules may find the same known value.
      if (start < done) continue;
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

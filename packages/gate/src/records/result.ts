import { createHash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';

// What `/codex:result` prints after the answer.
const PLUGIN_FOOTER = /\nCodex session ID: (\S+)\nResume in Codex: codex resume \S+$/;

/** An answer without what editors, terminals, clipboards, git and the Codex plugin do to it. */
export function answerText(result: string): string {
  return tidy(result).replace(PLUGIN_FOOTER, '').trimEnd();
}

/** The Codex thread that the plugin's footer names. */
export function footerThread(result: string): string | undefined {
  return PLUGIN_FOOTER.exec(tidy(result))?.[1];
}

function tidy(result: string): string {
  return stripVTControlCharacters(result)
    .normalize()
    .replaceAll('\u00a0', ' ')
    .split(/\r\n|\r|\n/)
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
}

export function isSameAnswer(a: string, b: string): boolean {
  return answerText(a) === answerText(b);
}

/** The hash by which a receipt names its result. */
export function resultSha256(result: string): string {
  return createHash('sha256').update(answerText(result)).digest('hex');
}

import { type Field, LABELS } from './fields.ts';
import { quote, readLines } from './markdown.ts';
import type { Answer, Fields } from './request.ts';

export function renderFields(fields: Fields): string {
  return Object.entries(LABELS)
    .flatMap(([field, label]) => {
      const value = fields[field as Field];
      return value === undefined ? [] : [`${label}: ${value}`];
    })
    .join('\n');
}

export function renderAnswer({ finding, stance, text }: Answer): string {
  return `Answer: ${finding} ${stance}\n${quote(text)}`;
}

/** What to put at the end of a request so that `block` is read, in the file's own line ends. */
export function appendix(markdown: string, block: string): string {
  const { closer } = readLines(markdown);
  const text = `${/[\r\n]$/.test(markdown) ? '' : '\n'}${closer ? `${closer}\n` : ''}\n${block}\n`;
  return markdown.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

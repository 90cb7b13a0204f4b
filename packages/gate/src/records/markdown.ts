import { printable } from '@ship-gate/core';

/** A line of Markdown, and whether it speaks for itself or only shows other text. */
export interface Line {
  text: string;
  kind: 'text' | 'quote' | 'fence' | 'comment';
}

const LINE_END = /\r\n|\r|\n/;
// After backticks, another backtick makes it inline code and no fence.
const FENCE = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?![^`]*`)|~{3,})/;

/** The lines of a text, and what it would take to close a fence or comment left open. */
export function readLines(markdown: string): { lines: Line[]; closer: string | undefined } {
  let closer: string | undefined;
  const lines = markdown.split(LINE_END).map((text): Line => {
    if (closer === '-->') {
      if (text.includes(closer)) closer = undefined;
      return { text, kind: 'comment' };
    }
    if (closer) {
      const mark = text.trim();
      if (mark.startsWith(closer) && /^(`+|~+)$/.test(mark)) closer = undefined;
      return { text, kind: 'fence' };
    }
    if (/^\s*(?:[-*+]\s+)?>/.test(text)) return { text, kind: 'quote' };
    if (/^\s*<!--/.test(text) && !text.includes('-->')) {
      closer = '-->';
      return { text, kind: 'comment' };
    }
    closer = FENCE.exec(text)?.[1];
    return { text, kind: closer ? 'fence' : 'text' };
  });
  return { lines, closer };
}

/** A text with its fences and comments blanked. Most have none, and are not even split. */
export function withoutFences(markdown: string): string {
  if (!/```|~~~|<!--/.test(markdown)) return markdown;
  return readLines(markdown)
    .lines.map(({ text, kind }) => (kind === 'fence' || kind === 'comment' ? '' : text))
    .join('\n');
}

/** Outside text as a quote, in which no line can be read as a field. */
export function quote(text: string): string {
  return text
    .trimEnd()
    .split(LINE_END)
    .map((line) => `> ${printable(line)}`.trimEnd())
    .join('\n');
}

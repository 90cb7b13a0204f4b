// The shell of a self-contained page. Whatever is put into a template is text, unless it is `Html`.
import { printable } from '@ship-gate/core';
import { readProse, splitSpans } from '../prose.ts';
import { STYLES } from './styles.ts';

/** Markup that is safe as it stands. Make it with `html`. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

type HtmlContent = Html | string | number | false | undefined | readonly HtmlContent[];

/** A template that escapes its values, for an element or a quoted attribute. */
export function html(parts: TemplateStringsArray, ...values: HtmlContent[]): Html {
  return new Html(parts.map((part, at) => part + toMarkup(values[at])).join(''));
}

/** A whole document. It has no script, and its policy lets it load nothing. */
export function page(title: string, body: Html, ownStyles = ''): string {
  const { markup } = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Html(STYLES + ownStyles)}</style>
</head>
<body><main>${body}</main></body>
</html>`;
  // Printed in a workflow, these would be commands to GitHub Actions.
  return markup.replaceAll('##[', '##&#91;').replaceAll('::', ':&#58;');
}

export function badge(text: string, tone: 'good' | 'bad' | 'warn' | 'plain'): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

/** An agent's text, with its code as code and nothing else as markup. */
export function prose(text: string, label?: string): Html {
  const passages = readProse(text);
  const lead = label && passages.length > 0 && html`<b>${label}:</b> `;
  return html`${passages.map((passage, at) =>
    passage.kind === 'code'
      ? html`${at === 0 && lead}<pre>${passage.lines.join('\n')}</pre>`
      : html`<p>${at === 0 && lead}${passage.lines.map((line, row) => [row > 0 && html`<br>`, spans(line)])}</p>`,
  )}`;
}

/** One line of an agent's text. */
export function phrase(text: string): Html {
  return spans(splitSpans(printable(text)));
}

function spans(pieces: readonly string[]): Html {
  return html`${pieces.map((piece, at) => (at % 2 ? html`<code>${piece}</code>` : piece))}`;
}

function toMarkup(content: HtmlContent): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === 'object') return content.map(toMarkup).join('');
  if (content === false || content === undefined) return '';
  const text = String(content).split('\n').map(printable).join('\n');
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

import { displayPath } from '@ship-gate/core';
import type { DiffLine, FileDiff, Hunk } from '@ship-gate/review';
import { html as draw } from 'diff2html';
import type { DiffBlock, DiffFile } from 'diff2html/lib/types.js';
import { Html, html } from './html.ts';

// diff2html pairs the lines and marks the words that changed. These make it give bare rows.
const TEMPLATES = {
  'generic-wrapper': '{{{content}}}',
  'line-by-line-file-diff': '{{{diffs}}}',
  'generic-block-header': '<tr class="hunk"><td colspan="3">{{{blockHeader}}}</td></tr>',
  'line-by-line-numbers': '',
  'generic-line':
    '<tr class="{{type}}" data-line="{{line.newNumber}}"><th>{{line.oldNumber}}</th><th>{{line.newNumber}}</th><td><i>{{{prefix}}}</i>{{{content}}}</td></tr>',
};

export const DIFF_STYLES = `
.file { margin: .75rem 0; border: 1px solid var(--line); border-radius: 6px; overflow: clip; }
.file > summary { padding: .45rem .75rem; background: var(--panel); }
.file > summary b { font: 600 .87em var(--mono); }
.file > .card, .file > pre { margin: .75rem; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
col { width: 3.2rem; } col:last-child { width: auto; }
tr[data-line], .hunk { font: 12.5px/1.6 var(--mono); white-space: pre-wrap; tab-size: 2; }
th { padding: 0 .5rem 0 0; color: var(--faint); font-weight: normal; text-align: right; vertical-align: top; user-select: none; }
tr[data-line] td { padding: 0 .5rem 0 1.2rem; text-indent: -1.2rem; }
td > i { display: inline-block; width: 1.2rem; text-indent: 0; color: var(--faint); font-style: normal; user-select: none; }
.hunk td { padding: .15rem .75rem; color: var(--faint); background: var(--panel); }
.d2h-ins { background: var(--added); } ins { background: var(--added-word); text-decoration: none; }
.d2h-del { background: var(--removed); } del { background: var(--removed-word); text-decoration: none; }
.notes > td { padding: 0 .75rem; background: var(--panel); }
`;

/** A file's rows. Under each line of the new side comes what `notesAt` has for it. */
export function diffTable({ path, hunks }: FileDiff, notesAt: (line: number) => Html[]): Html {
  if (hunks.length === 0) return html``;
  const name = displayPath(path);
  const file = { oldName: name, newName: name, blocks: hunks.map(toBlock) } as DiffFile;
  const drawn = draw([file], { drawFileList: false, matching: 'lines', rawTemplates: TEMPLATES });
  // The code in a row is escaped, so only our own template can end one.
  const rows = drawn.split(/(?<=<\/tr>)/).map((row) => {
    const notes = notesAt(Number(/^\s*<tr class="[^"]*" data-line="(\d+)"/.exec(row)?.[1]));
    return [
      new Html(row),
      notes.length > 0 && html`<tr class="notes"><td colspan="3">${notes}</td></tr>`,
    ];
  });
  return html`<table><colgroup><col><col><col></colgroup>${rows}</table>`;
}

function toBlock({ header, start, lines }: Hunk): DiffBlock {
  const toLine = ({ text, before, after }: DiffLine) => {
    const [type, mark] = !before ? ['insert', '+'] : !after ? ['delete', '-'] : ['context', ' '];
    return { type, content: mark + text, oldNumber: before, newNumber: after };
  };
  const blockLines = lines.map(toLine) as DiffBlock['lines'];
  return { header, oldStartLine: start.before, newStartLine: start.after, lines: blockLines };
}

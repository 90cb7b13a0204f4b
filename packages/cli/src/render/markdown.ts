// For a pull request. Code stays code, and nothing else that was written becomes markup or a mention.
import type { LogEntry, PlacedThread } from '@ship-gate/review';
import { printable } from '../terminal/text.ts';
import { place, type Shown, speaker } from './findings.ts';
import { readProse, splitSpans } from './prose.ts';
import { describeTotal, type Note, tell } from './story.ts';

export function markdownLog(entries: readonly LogEntry[]): string[] {
  if (entries.length === 0) return ['No reviews yet.'];
  const blocks = entries
    .map(tell)
    .flatMap(({ heading, facts, before, findings, after }) => [
      `## ${literal(printable(heading))}`,
      literal(printable(facts)),
      ...before.flatMap(note),
      ...findings.flatMap(finding),
      ...(findings.length > 0 && after.length > 0 ? ['---'] : []),
      ...after.flatMap(note),
    ]);
  return toLines([...blocks, `**In all.** ${describeTotal(entries)}`]);
}

export function markdownOpen(findings: readonly PlacedThread[]): string[] {
  return findings.length > 0 ? toLines(findings.flatMap(finding)) : ['No open findings.'];
}

function finding(shown: Shown): string[] {
  const { id = '', severity, path, title, source, evidence, fix, remarks = [] } = shown;
  const where = path ? span(place(shown)) : place(shown);
  const heading = [
    literal(printable(id)),
    severity,
    where,
    title && inline(splitSpans(printable(title))),
  ];
  return [
    `### ${heading.filter(Boolean).join(' ')}`,
    source
      ? fenced(
          source.map(({ line, text }) => `${line === shown.line ? '>' : ' '} ${line} | ${text}`),
        )
      : '',
    ...note(['', evidence]),
    ...note(['Fix', fix]),
    ...remarks.flatMap((remark) => note([speaker(remark), remark.text])),
  ];
}

function note([label, text]: Note): string[] {
  const passages = readProse(text);
  const blocks = passages.map((passage) =>
    passage.kind === 'code' ? fenced(passage.lines) : passage.lines.map(inline).join('<br>'),
  );
  if (!label || blocks.length === 0) return blocks;
  const lead = `**${literal(printable(label))}:**`;
  return passages[0]?.kind === 'code' ? [lead, ...blocks] : blocks.with(0, `${lead} ${blocks[0]}`);
}

function inline(pieces: readonly string[]): string {
  // Four spaces in front would make the paragraph a block of code.
  const write = (piece: string, at: number): string =>
    at % 2 ? span(piece) : literal(at === 0 ? piece.trimStart() : piece);
  return pieces.map(write).join('');
}

function span(code: string): string {
  const ticks = fenceFor(code, 1);
  return ticks.length > 1 ? `${ticks} ${code} ${ticks}` : `\`${code}\``;
}

function fenced(lines: readonly string[]): string {
  const code = lines.join('\n');
  const fence = fenceFor(code, 3);
  return `${fence}\n${code}\n${fence}`;
}

/** More backticks than `code` has in a row, so that it cannot end its own span or block. */
function fenceFor(code: string, least: number): string {
  const runs = [...code.matchAll(/`+/g)];
  return '`'.repeat(runs.reduce((most, [run]) => Math.max(most, run.length + 1), least));
}

export function literal(text: string): string {
  return text
    .replace(/[\\`*_[\]<>#|~&!$]|^[-+]|(?<=^\d{1,9})[.)]/g, '\\$&')
    .replaceAll('@', '@&#8203;');
}

function toLines(blocks: readonly string[]): string[] {
  return blocks.filter(Boolean).join('\n\n').split('\n');
}

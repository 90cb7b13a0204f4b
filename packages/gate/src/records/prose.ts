import { readLines } from './markdown.ts';

/** `qualified` is an approval with more words after it, which may be praise or a condition. */
export type Verdict = 'approved' | 'qualified' | 'refused' | 'blocked';

const REFUSAL =
  'revise|blocked|needs.(?:attention|changes|work)|reject(?:ed)?|request.changes|changes.(?:requested|required)|not.approved';

const VERDICT_LINE = /^[^a-z]*(?:(?:final|overall|my|review)\s+)?verdict\s*(?:[:：=|–—-](.*))?$/is;
// A refusal counts wherever it stands, unless it recalls an earlier round.
const INLINE_REFUSAL = new RegExp(
  `(?<!(?:previous|prior|earlier|last) )\\bverdict\\s*(?:[:：=]|is)\\W*(${REFUSAL})\\b`,
  'i',
);
// Alone on its line, or after any short label: `Decision: REVISE`.
const BARE_REFUSAL = new RegExp(`^[^a-z]*(?:[a-z][^:]{0,30}:[^a-z]*)?(${REFUSAL})[^a-z]*$`, 'i');

/** The verdicts that prose gives. */
export function proseVerdicts(text: string): Verdict[] {
  const lines = readLines(text)
    .lines.map(({ text, kind }) => ({ text: withoutEmphasis(text), isOwn: kind === 'text' }))
    .filter(({ text }) => text);
  const own = verdictsIn(lines.filter(({ isOwn }) => isOwn).map(({ text }) => text));
  if (own.some((verdict) => verdict !== 'qualified')) return own;
  // Quoted text approves nothing. But a refusal that was merely put in a fence is still one.
  const all = lines.map(({ text }) => text);
  const anywhere = verdictsIn(all).concat(all.flatMap((line) => refusalIn(line, BARE_REFUSAL)));
  return own.concat(anywhere.filter((verdict) => verdict === 'refused' || verdict === 'blocked'));
}

/** What the words of a verdict mean. A word that we do not know is a refusal. */
export function classify(words: string): Verdict {
  // An empty box, or a word that is struck out, is not what the reviewer chose.
  if (/\[ \]|~~/.test(words)) return 'refused';
  const verdict = words.slice(words.search(/\p{L}/u));
  if (/^blocked/i.test(verdict)) return 'blocked';
  const rest = verdict.replace(/^(approved?|lgtm)/i, '');
  if (rest === verdict) return 'refused';
  return /[\p{L}\p{N}?]/u.test(rest) ? 'qualified' : 'approved';
}

function verdictsIn(lines: string[]): Verdict[] {
  return lines.flatMap((line, index) => {
    const label = VERDICT_LINE.exec(line);
    const words = label && (label[1]?.trim() || lines[index + 1]);
    return [...new Set(refusalIn(line, INLINE_REFUSAL).concat(words ? classify(words) : []))];
  });
}

function refusalIn(line: string, pattern: RegExp): Verdict[] {
  const words = pattern.exec(line)?.[1];
  return words ? [classify(words)] : [];
}

function withoutEmphasis(line: string): string {
  return line.replace(/[*`]|\b_{1,3}|_{1,3}\b/g, '').trim();
}

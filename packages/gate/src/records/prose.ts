import { readLines } from './markdown.ts';

export type Verdict = 'approved' | 'refused' | 'blocked';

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
const APPROVAL = /^(?:approved?|lgtm)(?:[^a-z?]*$|(?:\s*[.,;:!(–—]|\s+-\s)(.*))/s;
const CONDITION =
  /^[^a-z]*(?:if|once|after|when|unless|but|only|pending|provided|assuming|conditional|subject to)/;

/** The verdicts that prose gives. With none, only a status line can decide. */
export function proseVerdicts(text: string): Verdict[] {
  const lines = readLines(text)
    .lines.map(({ text, kind }) => ({ text: withoutEmphasis(text), isOwn: kind === 'text' }))
    .filter(({ text }) => text);
  const own = verdictsIn(lines.filter(({ isOwn }) => isOwn).map(({ text }) => text));
  if (own.length > 0) return own;
  // Quoted text approves nothing. But a refusal that was merely put in a fence is still one.
  const all = lines.map(({ text }) => text);
  return verdictsIn(all)
    .concat(all.flatMap((line) => refusalIn(line, BARE_REFUSAL)))
    .filter((verdict) => verdict !== 'approved');
}

/** What the words of a verdict mean. Whatever is unclear is a refusal. */
export function classify(words: string): Verdict {
  // An empty box, or a word that is struck out, is not what the reviewer chose.
  if (/\[ \]|~~/.test(words)) return 'refused';
  const verdict = words.toLowerCase().replace(/^[^a-z]+/, '');
  if (verdict.startsWith('blocked')) return 'blocked';
  const approval = APPROVAL.exec(verdict);
  // `APPROVED, if …` and `APPROVED, REVISE or BLOCKED` are no approvals.
  const remark = approval?.[1] ?? '';
  return approval && !CONDITION.test(remark) && !/\brevise\b/.test(remark) ? 'approved' : 'refused';
}

function verdictsIn(lines: string[]): Verdict[] {
  return lines.flatMap((line, index) => {
    const match = VERDICT_LINE.exec(line);
    if (!match) return refusalIn(line, INLINE_REFUSAL);
    return classify(match[1]?.trim() || (lines[index + 1] ?? ''));
  });
}

function refusalIn(line: string, pattern: RegExp): Verdict[] {
  const words = pattern.exec(line)?.[1];
  return words ? [classify(words)] : [];
}

function withoutEmphasis(line: string): string {
  return line.replace(/[*`]|\b_{1,3}|_{1,3}\b/g, '').trim();
}

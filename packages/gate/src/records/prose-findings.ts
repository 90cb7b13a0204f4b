import type { Severity } from '../config/config.ts';
import { readLines } from './markdown.ts';
import { proseVerdicts } from './prose.ts';
import type { Finding } from './receipt.ts';
import { answerText } from './result.ts';

const MAX_FINDINGS = 100;
const MAX_EVIDENCE = 2000;

const MARKER = /^(?:#{1,6} +)?(?:\*\*)?(?:[-*+•]|\d{1,3}[.)]) +/;
const HEADING = /^#{1,6} +/;
// `[P1] …`, `**High:** …` and `Medium – …`, but not `High load breaks it`.
const LABEL =
  /^[*_[(]{0,4}(?:severity: )?(p[0-3]|critical|blocker|high|major|medium|low|minor|nit)(?: severity)?(?:[\])*:]| [–—-] )/i;
const PLACE = /(?:^|[\s`([])([\w@./-]{1,200}\.[a-z]\w{0,9})`?(?::|#L|,? line )(\d{1,7})\b/i;

/**
 * The findings that a refusal in prose lists, if it lists several. Where some items open with a
 * severity, the others are remarks. They decide nothing, and the next approval closes them.
 */
export function proseFindings(result: string): Omit<Finding, 'id'>[] {
  const items = itemsIn(answerText(result));
  const labelled = items.filter((item) => LABEL.test(item));
  const listed = labelled.length > 0 ? labelled : items;
  if (listed.length < 2 || listed.length > MAX_FINDINGS) return [];
  return listed.map((item) => {
    const evidence = item.length > MAX_EVIDENCE ? `${item.slice(0, MAX_EVIDENCE)}…` : item;
    const [, path = '', line] = PLACE.exec(evidence) ?? [];
    const place = line ? { path, line: Number(line) } : { path };
    return { severity: severityOf(item), ...place, evidence, fix: '', implied: true };
  });
}

/** Each outermost item of a list, or paragraph that opens with a severity, with what follows it. */
function itemsIn(text: string): string[] {
  const items: string[][] = [];
  let open: { lines: string[]; isHeading: boolean } | undefined;
  for (const { text: line, kind } of readLines(text).lines) {
    const words = line.replace(MARKER, '').replace(HEADING, '');
    const isHeading = HEADING.test(line);
    // Under a heading such as `### 1. Leak`, bullets are its details.
    const opens = LABEL.test(words) || (MARKER.test(line) && (isHeading || !open?.isHeading));
    if (kind !== 'text') open?.lines.push(line);
    else if (/verdict/i.test(line) && proseVerdicts(line).length > 0) open = undefined;
    else if (opens) {
      open = { lines: [words], isHeading };
      items.push(open.lines);
    } else if (isHeading) open = undefined;
    else open?.lines.push(line);
  }
  return items.map((lines) => lines.join('\n').trim());
}

function severityOf(item: string): Severity {
  const label = LABEL.exec(item)?.[1]?.toLowerCase() ?? '';
  if (['p3', 'low', 'minor', 'nit'].includes(label)) return 'low';
  return ['p2', 'medium'].includes(label) ? 'medium' : 'high';
}

import { stripVTControlCharacters } from 'node:util';
import { bare, type Field, LABELS, readBranch, readValue, unwrap } from './fields.ts';
import { withoutFences } from './markdown.ts';

/** `status` is `resolved`, `open` or `superseded`, or else whatever was written there. */
export type Fields = Partial<Record<Field, string>>;

/** The author's reply to a finding. */
export interface Answer {
  finding: string;
  stance: 'fixed' | 'rejected';
  text: string;
}

export interface Request extends Fields {
  answers: Answer[];
}

const MAX_VALUE = 2000;
const FIELD_BY_LABEL = new Map(
  Object.entries(LABELS).flatMap(([field, label]) =>
    [label, bare(label)].map((spelling) => [spelling, field as Field]),
  ),
);

// Bullets, numbers, boxes, headings, table bars and emoji may come first. A quote's `>` may not.
const BULLETS =
  /(?:[-+#|*_`\t \xa0\u2000-\u2bff\ud800-\udfff\ufeff\ufffd]|\ufe0f|\d{1,3}[.)]|\[[ x]\]){0,200}/;
const LABEL = /([a-z]{1,20}(?:[-_ \xa0\u2010-\u2015]{1,3}[a-z]{1,20})?)(?: \([\w -]{1,20}\))?/;
const VALUE = /[*_`\t \xa0]{0,200}[:：|]([^\r\n]*)/;
const FIELD_LINE = new RegExp(`(?:^|[\r\n])${BULLETS.source}${LABEL.source}${VALUE.source}`, 'gi');
// An editor that wraps at 80 columns moves a fingerprint to the next line.
const WRAPPED_FINGERPRINT = /[\s*`]{1,200}([0-9a-f]{64})\b/iy;
const ANSWER = /^(F\d+)\W+(fixed|rejected)\b\W*(.*)/is;
const QUOTED_LINE = /(?:\r\n?|\n)[\t ]*> ?([^\r\n]*)/y;

/** Reads a Markdown file as a request. Undefined if it has none of the fields. */
export function parseRequest(markdown: string): Request | undefined {
  const text = withoutFences(stripVTControlCharacters(markdown));
  const request: Request = { answers: [] };
  let hasField = false;
  for (let line = matchAt(FIELD_LINE, text, 0); line; line = FIELD_LINE.exec(text)) {
    const label = line[1] ?? '';
    const written = line[2] ?? '';
    const field = FIELD_BY_LABEL.get(label) ?? FIELD_BY_LABEL.get(bare(label));
    const end = FIELD_LINE.lastIndex;
    if (field) {
      request[field] = readField(field, written, text, end);
      hasField = true;
    } else if (bare(label) === 'answer') {
      request.answers.push(...readAnswer(unwrap(written), text, end));
    }
  }
  return hasField ? request : undefined;
}

export function isUnresolved({ status }: Fields): boolean {
  return status !== 'resolved' && status !== 'superseded';
}

/** Whether the request's `Branch` is this one. Markup and case cannot tell two branches apart. */
export function namesBranch(request: Fields, branch: string): boolean {
  return request.branch?.toLowerCase() === readBranch(unwrap(branch)).toLowerCase();
}

function readField(field: Field, written: string, text: string, end: number): string | undefined {
  const value = unwrap(written.slice(0, MAX_VALUE));
  if (value) return readValue(field, value) || undefined;
  const isFingerprint = field === 'fingerprint' || field === 'reviewedFingerprint';
  return isFingerprint ? matchAt(WRAPPED_FINGERPRINT, text, end)?.[1]?.toLowerCase() : undefined;
}

function readAnswer(value: string, text: string, end: number): Answer[] {
  const [, finding, stance, remark] = ANSWER.exec(value) ?? [];
  if (!finding || !stance) return [];
  const lines = remark ? [remark] : [];
  for (let line = matchAt(QUOTED_LINE, text, end); line; line = QUOTED_LINE.exec(text)) {
    lines.push(line[1] ?? '');
  }
  return [
    {
      finding: finding.toUpperCase(),
      stance: stance.toLowerCase() === 'fixed' ? 'fixed' : 'rejected',
      text: lines.join('\n'),
    },
  ];
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

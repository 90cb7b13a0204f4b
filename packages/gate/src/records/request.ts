import { type Line, quote, readLines } from './markdown.ts';

const STATUSES = ['resolved', 'open', 'superseded'] as const;
export type Status = (typeof STATUSES)[number];

/** The fields of a request, by the names that they have in the file. */
const LABELS = {
  fingerprint: 'Fingerprint',
  branch: 'Branch',
  tree: 'Tree',
  base: 'Base',
  job: 'Codex-Job',
  result: 'Codex-Result',
  reviewedFingerprint: 'Reviewed-Fingerprint',
  status: 'Review-Status',
} as const;
type Field = keyof typeof LABELS;

/** `status` is a `Status`, or else whatever was written there. */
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

const bare = (label: string): string => label.toLowerCase().replace(/[^a-z]/g, '');
const FIELD_BY_LABEL = new Map(
  Object.entries(LABELS).map(([field, label]) => [bare(label), field as Field]),
);

// Bullets, numbers, boxes, headings and table bars may come first; emphasis may wrap the name.
const FIELD_LINE =
  /^(?:[-+•–#|*_`\s\ufeff\u200b]|\d{1,3}[.)]|\[[ x]\]){0,200}([a-z]+(?:[-_\s‐-―]{1,3}[a-z]+)?)[*_`\s]{0,200}[:：|](.*)$/is;
const ANSWER = /^(F\d+)\W+(fixed|rejected)\b\W*(.*)/is;

/** Reads a Markdown file as a request. Undefined if it has none of the fields. */
export function parseRequest(markdown: string): Request | undefined {
  const { lines } = readLines(markdown);
  const request: Request = { answers: [] };
  let hasField = false;
  for (const [index, { text, kind }] of lines.entries()) {
    const [, label, value = ''] = (kind === 'text' && FIELD_LINE.exec(text)) || [];
    if (!label) continue;
    const field = FIELD_BY_LABEL.get(bare(label));
    if (field) {
      request[field] = readValue(field, unwrap(value)) || undefined;
      hasField = true;
    } else if (bare(label) === 'answer') {
      request.answers.push(...readAnswer(unwrap(value), lines, index + 1));
    }
  }
  return hasField ? request : undefined;
}

export function isUnresolved({ status }: Fields): boolean {
  return status !== 'resolved' && status !== 'superseded';
}

/** Whether the request's `Branch` is this one. Markup and case cannot tell two branches apart. */
export function namesBranch(request: Fields, branch: string): boolean {
  return request.branch?.toLowerCase() === readValue('branch', unwrap(branch)).toLowerCase();
}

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

const WRAPPING = /[\s*_`"'“”‘’<>|\u200b]/;

function unwrap(value: string): string {
  let start = 0;
  let end = value.length;
  while (start < end && WRAPPING.test(value.charAt(start))) start++;
  while (end > start && WRAPPING.test(value.charAt(end - 1))) end--;
  return value.slice(start, end);
}

function readValue(field: Field, value: string): string {
  switch (field) {
    case 'fingerprint':
    case 'reviewedFingerprint':
      return (
        /^(?:sha-?256:\s*)?([0-9a-f]{64})(?![0-9a-z])/i.exec(value)?.[1]?.toLowerCase() ?? value
      );
    case 'status':
      return readStatus(value);
    case 'job':
      return value.replace(/[`*]*(\s.*|\.)$/s, '').toLowerCase();
    case 'result':
      return /^\[[^\]]*\]\(<?([^)>]*)>?\)$/.exec(value)?.[1] ?? value.replace(/`.*$/s, '');
    case 'branch':
      return value.replace(/^refs\/heads\//, '').replace(/[`*]*\s.*$/s, '');
    default:
      return value;
  }
}

// A remark may follow in brackets or after a dash. `resolved | open` is a template, and no status.
function readStatus(value: string): string {
  const word = /^[^\p{L}[~]{0,9}([a-z]+)(?:[^\p{L}?]*$|[*_`]*\s+(?:[(–—#-]|<!--))/iu.exec(
    value,
  )?.[1];
  return STATUSES.find((status) => status === word?.toLowerCase()) ?? value;
}

function readAnswer(value: string, lines: Line[], next: number): Answer[] {
  const [, finding, stance, remark] = ANSWER.exec(value) ?? [];
  if (!finding || !stance) return [];
  const quoted = remark ? [remark] : [];
  for (let line = lines[next]; line?.kind === 'quote'; line = lines[++next]) {
    quoted.push(line.text.replace(/^\s*> ?/, ''));
  }
  return [
    {
      finding: finding.toUpperCase(),
      stance: stance.toLowerCase() === 'fixed' ? 'fixed' : 'rejected',
      text: quoted.join('\n'),
    },
  ];
}

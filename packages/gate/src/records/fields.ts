/** The fields of a request, by the names that they have in the file. */
export const LABELS = {
  fingerprint: 'Fingerprint',
  branch: 'Branch',
  tree: 'Tree',
  aiCode: 'Ai-Code',
  base: 'Base',
  job: 'Codex-Job',
  result: 'Codex-Result',
  reviewedFingerprint: 'Reviewed-Fingerprint',
  status: 'Review-Status',
} as const;
export type Field = keyof typeof LABELS;

const STATUSES = ['resolved', 'open', 'superseded'];

// Emphasis, quotes, a table's bars, and the backslash of a hard line break.
const WRAPPING = new Set('*_`"\'“”„‘’<>|\\ \t\xa0\u200b\u202f\u3000\ufffd');
const FINGERPRINT = /^(?:sha-?256:\s*)?([0-9a-f]{64})(?![0-9a-z])/i;
// A remark may follow. `resolved | open` is a template, and `resolved -> open` a change of mind.
const STATUS = /^[^\p{L}[~]{0,9}([a-z]+)(?:[^\p{L}?]*$|[*_`]*(?:<br|\s+(?:[(–—#]|--?\s|<!--)))/iu;
const LINK = /^\[[^\]]*\]\(<?([^)>]*)>?\)/;
const FILE_AND_REMARK = /^(.*?\.(?:md|markdown|txt|json))(?:[*_`"”'\s<]|[.,;]$)/i;

/** What a field's value says, without the markup and the remarks that people put around it. */
export function readValue(field: Field, value: string): string {
  switch (field) {
    case 'fingerprint':
    case 'reviewedFingerprint':
      return FINGERPRINT.exec(value)?.[1]?.toLowerCase() ?? value;
    case 'status':
      return STATUSES.includes(value) ? value : readStatus(value);
    case 'job':
      return firstWord(value).toLowerCase();
    case 'result':
      return LINK.exec(value)?.[1] ?? FILE_AND_REMARK.exec(value)?.[1] ?? value;
    case 'branch':
      return readBranch(value);
    default:
      return value;
  }
}

export function readBranch(value: string): string {
  return firstWord(value).replace(/^refs\/heads\//, '');
}

export function unwrap(value: string): string {
  let start = 0;
  let end = value.length;
  while (start < end && WRAPPING.has(value.charAt(start))) start++;
  while (end > start && WRAPPING.has(value.charAt(end - 1))) end--;
  return value.slice(start, end);
}

/** A label without what may differ in it: letter case, spaces and dashes. */
export function bare(label: string): string {
  return label.toLowerCase().replace(/[^a-z]/g, '');
}

function readStatus(value: string): string {
  const word = STATUS.exec(value)?.[1]?.toLowerCase();
  return STATUSES.find((status) => status === word) ?? value;
}

function firstWord(value: string): string {
  const end = value.search(/[.,;]?(?:\s|<br|$)/);
  return unwrap(value.slice(0, end));
}

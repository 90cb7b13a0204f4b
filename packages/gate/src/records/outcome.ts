import type { Severity } from '../config/config.ts';
import { proseFindings } from './prose-findings.ts';
import type { Finding, Ruling } from './receipt.ts';
import { isBlocking } from './severity.ts';
import { type ReviewerReport, readVerdict, worst } from './verdict.ts';

/** What an answer amounts to. */
export type Outcome =
  | { kind: 'unusable'; why: string }
  | {
      kind: 'approved' | 'refused';
      summary: string;
      /** New findings, not yet numbered. */
      found: Omit<Finding, 'id'>[];
      earlier: Ruling[];
      limitations: string[];
      /** True for an answer with no verdict, where the status line had to decide. */
      byStatus: boolean;
    };

interface Circumstances {
  blockOn: Severity;
  /** The findings that were open when the reviewer was asked. */
  earlier: readonly Finding[];
  /** The request's `Review-Status`. */
  status?: string;
}

/** The one place where an answer becomes an outcome: for a round, for `consume`, for the gate. */
export function outcomeOf(result: string, { blockOn, earlier, status }: Circumstances): Outcome {
  const reading = readVerdict(result);
  if (reading.form === 'malformed') return { kind: 'unusable', why: `The answer ${reading.why}.` };
  const reports = reading.form === 'json' ? reading.reports : [];
  const summary = reports.map((report) => report.summary).join('\n') || excerpt(result);
  const limitations = reports.flatMap((report) => report.limitations);
  const verdict = worst(reading.verdicts);
  if (verdict === 'blocked') {
    const why = [`The reviewer could not review (BLOCKED): ${summary}`, ...limitations].join('\n');
    return { kind: 'unusable', why };
  }

  const byStatus = verdict === undefined || verdict === 'qualified';
  const saysApproved = byStatus ? status === 'resolved' : verdict === 'approved';
  const said = reports.flatMap((report) => report.earlier);
  const keptOpen = said.filter(({ status }) => status !== 'closed');
  const rulings = ruleOn(earlier, said, saysApproved);
  const known = new Set(earlier.map(({ id }) => id));
  const isProseRefusal = reading.form === 'prose' && !saysApproved;
  const found = isProseRefusal
    ? proseFindings(result)
    : reports.flatMap((report) => report.findings);
  const open = [...found, ...rulings.filter((ruling) => ruling.status === 'open')];
  const isApproved =
    saysApproved &&
    !open.some((finding) => isBlocking(finding, blockOn)) &&
    // The answer keeps open a finding that we never raised. With no severity to go by, it blocks.
    keptOpen.every(({ id }) => known.has(id));
  // The checks below can void an approval. A refusal stands, however incomplete it is.
  const lacking = isApproved && reports.map(signOfNoReview).find(Boolean);
  if (lacking) return { kind: 'unusable', why: `The reviewer approved, but ${lacking}.` };

  const implied = {
    severity: 'high',
    path: '',
    evidence: summary,
    fix: '',
    implied: true,
  } as const;
  return {
    kind: isApproved ? 'approved' : 'refused',
    summary,
    found: isApproved || open.length > 0 ? found : [implied],
    earlier: rulings,
    limitations,
    byStatus,
  };
}

/** Each earlier finding as an answer leaves it. One that is both closed and kept open stays open. */
export function ruleOn(
  earlier: readonly Finding[],
  said: ReviewerReport['earlier'],
  approves = false,
): Ruling[] {
  const keptOpen = said.filter(({ status }) => status !== 'closed');
  const saidOf = new Map([...said, ...keptOpen].map((ruling) => [ruling.id, ruling]));
  return earlier.map((finding) => rule(finding, saidOf.get(finding.id), approves));
}

// A field that is left blank is a form that nobody filled in. Other formats may lack the field.
function signOfNoReview({ summary, coverage }: ReviewerReport): string | undefined {
  if (summary?.trim() === '') return 'gave no summary';
  return coverage?.every((item) => !item.trim()) ? 'lists nothing that it examined' : undefined;
}

function rule(
  finding: Finding,
  said: ReviewerReport['earlier'][0] | undefined,
  approves: boolean,
): Ruling {
  if (said) return { ...finding, ...said, status: said.status === 'closed' ? 'closed' : 'open' };
  return finding.implied && approves
    ? { ...finding, status: 'closed', reason: 'The reviewer approved.' }
    : { ...finding, status: 'open', reason: 'The reviewer did not rule on it.' };
}

function excerpt(result: string): string {
  const text = result.trim();
  return text.length > 2000 ? `${text.slice(0, 2000)}…` : text;
}

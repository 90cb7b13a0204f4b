// What the terminal, Markdown and the page all say of a round, in text that no style has touched.
import { displayPath } from '@ship-gate/core';
import type { Finding } from '@ship-gate/gate/records';
import { type LogEntry, sumTokens } from '@ship-gate/review';
import { describeCost, describeReviewer, duration } from './findings.ts';
import { describeBase, shortNames } from './names.ts';

export type Note = [label: string, text: string];

export interface Story {
  outcome: 'approved' | 'refused' | 'overridden' | 'unsigned';
  heading: string;
  /** Which content, when, and at what cost. */
  facts: string;
  /** The summary, and the rulings on earlier findings. */
  before: Note[];
  findings: Finding[];
  /** What was covered, and the author's answers. */
  after: Note[];
}

const UNSIGNED: Record<string, string> = { superseded: 'replaced by a later round' };

export function tell({
  name,
  status = '',
  receipt,
  isTrusted,
  answers,
  coverage,
}: LogEntry): Story {
  const replies = answers.map(
    ({ finding, stance, text }): Note => [`${finding} author (${stance})`, text],
  );
  if (!receipt) {
    const heading = `${shortNames(name)}: ${UNSIGNED[status] ?? status}, with no receipt`;
    return { outcome: 'unsigned', heading, facts: '', before: [], findings: [], after: replies };
  }
  const { kind, outcome, plan, round, base, branch, proof, againstPlan, completedAt } = receipt;
  const isOverride = outcome === 'overridden';
  const facts = [
    plan ? `Plan ${displayPath(plan)}` : `${branch ?? 'No branch'}, from ${describeBase(base)}`,
    !isOverride && `round ${round}`,
    `${completedAt.slice(0, 16).replace('T', ' ')} UTC`,
    !isOverride && describeCost(receipt.tokens, duration(receipt)),
  ];
  const rulings = (kind === 'review' ? receipt.earlier : []).map(
    ({ id, status, reason }): Note => [
      `${id} ${status === 'open' ? 'stays open' : 'closed'}`,
      reason || 'No reason given.',
    ],
  );
  const isImplied = receipt.findings.length === 1 && receipt.findings[0]?.implied;
  return {
    outcome,
    heading: `${shortNames(name)}: ${outcome}${isTrusted ? '' : ', signer not trusted'} (${describeReviewer(receipt)})`,
    facts: facts.filter(Boolean).join(', '),
    before: said([[isOverride ? 'Reason' : '', isImplied ? '' : receipt.summary], ...rulings]),
    findings: receipt.findings,
    after: said([
      ['Covered', coverage.join('; ')],
      ...receipt.limitations.map((limitation): Note => ['Limitation', limitation]),
      ['Proof passed', proof ?? ''],
      ['Against the plan', againstPlan ? displayPath(againstPlan.path) : ''],
      ...replies,
    ]),
  };
}

export function describeTotal(entries: readonly LogEntry[]): string {
  const receipts = entries.flatMap(({ receipt }) => receipt ?? []);
  const rounds = receipts.filter(({ kind }) => kind !== 'override');
  const time = rounds.reduce((sum, receipt) => sum + duration(receipt), 0);
  const counts = `Rounds: ${rounds.length}. Overrides: ${receipts.length - rounds.length}.`;
  return `${counts} Spent: ${describeCost(sumTokens(rounds), time)}.`;
}

function said(notes: Note[]): Note[] {
  return notes.filter(([, text]) => text);
}

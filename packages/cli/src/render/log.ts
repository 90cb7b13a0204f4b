import { displayPath } from '@ship-gate/core';
import { type LogEntry, sumTokens } from '@ship-gate/review';
import { colour, printable, printableLines } from '../terminal/text.ts';
import {
  describeAnswer,
  describeCost,
  describeReviewer,
  duration,
  indent,
  place,
} from './findings.ts';
import { describeBase } from './round.ts';

/** A round as a heading and points, in plain text that no style has touched yet. */
interface Story {
  heading: string;
  points: string[];
}

const STYLES = {
  text: ({ heading, points }: Story): string[] => [
    colour.bold(printable(heading)),
    ...points.flatMap((point) => indent(point.replaceAll('\n', '\n    '), 2)),
  ],
  markdown: ({ heading, points }: Story): string[] => [
    `## ${literal(printable(heading))}`,
    ...(points.length > 0 ? [''] : []),
    ...points.map((point) => `- ${printableLines(point).map(literal).join('<br>')}`),
  ],
};

export function renderLog(entries: readonly LogEntry[], style: keyof typeof STYLES): string[] {
  if (entries.length === 0) return ['No reviews yet.'];
  return [...entries.map(tell), total(entries)]
    .flatMap((story) => [...STYLES[style](story), ''])
    .slice(0, -1);
}

function tell({ name, status, receipt, isTrusted, answers }: LogEntry): Story {
  const replies = answers.map((answer) => `${answer.finding} ${describeAnswer(answer)}`);
  if (!receipt) return { heading: `${name}: ${status}, with no receipt`, points: replies };
  const { outcome, plan, round, base, branch, proof, againstPlan, completedAt } = receipt;
  const labels = [
    status === 'superseded' && 'superseded',
    !isTrusted && 'signer not trusted',
  ].filter(Boolean);
  const subject = plan
    ? `Plan ${displayPath(plan)}`
    : `${branch ?? 'No branch'}, from ${describeBase(base)}`;
  const isOverride = outcome === 'overridden';
  const points = [
    `${subject}${isOverride ? '' : `, round ${round}`}, ${completedAt.slice(0, 16).replace('T', ' ')} UTC`,
    isOverride ? `Reason: ${receipt.summary}` : receipt.summary,
    proof && `Proof passed: ${proof}`,
    againstPlan && `Against the plan ${displayPath(againstPlan.path)}`,
    ...receipt.earlier.map(
      ({ id, status, reason }) => `${id} ${status === 'open' ? 'stays open' : 'closed'}: ${reason}`,
    ),
    ...receipt.findings.map((finding) => {
      const { id, severity, title, evidence, fix } = finding;
      return `${id} ${severity} ${place(finding)}${title ? `  ${title}` : ''}\n${evidence}${fix && `\nFix: ${fix}`}`;
    }),
    ...receipt.limitations.map((limitation) => `Limitation: ${limitation}`),
    ...replies,
    !isOverride && describeCost(receipt.tokens, duration(receipt)),
  ];
  const heading = `${name}: ${[outcome, ...labels].join(', ')} (${describeReviewer(receipt)})`;
  return { heading, points: points.filter((point): point is string => Boolean(point)) };
}

function total(entries: readonly LogEntry[]): Story {
  const receipts = entries.flatMap(({ receipt }) => receipt ?? []);
  const rounds = receipts.filter(({ kind }) => kind !== 'override');
  const time = rounds.reduce((sum, receipt) => sum + duration(receipt), 0);
  const counts = `Rounds: ${rounds.length}. Overrides: ${receipts.length - rounds.length}.`;
  return { heading: 'In all', points: [`${counts} ${describeCost(sumTokens(rounds), time)}`] };
}

// Nothing that a reviewer or an author wrote becomes markup, a link or a mention.
export function literal(line: string): string {
  return line
    .replace(/[\\`*_[\]<>#|~&!]|^\s*[-+]|(?<=^\s*\d+)[.)]/g, '\\$&')
    .replaceAll('@', '@&#8203;');
}

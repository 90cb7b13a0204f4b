import type { Audit, AuditOverride, AuditStep, HistoryStep } from '@ship-gate/gate';
import { colour, printable } from '../terminal/text.ts';
import { renderFix } from './fix.ts';
import { literal } from './markdown.ts';
import { NO, WARNING, YES } from './marks.ts';
import { shortNames } from './names.ts';
import { COVERS } from './steps.ts';

const HEADINGS = ['Step', 'Covered', 'Reviewer', 'Signer', 'Review'];

export function auditAsText(audit: Audit): string[] {
  const { steps, overrides, debts } = audit;
  const rows = [HEADINGS, ...steps.map((step) => cells(step).map(shortNames))];
  const widths = HEADINGS.map((_, at) =>
    rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
  );
  const [head = '', ...table] = rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [
    ...(steps.length > 0 ? [colour.bold(head), ...table, ''] : []),
    ...overrides.flatMap((override) => [
      `${WARNING} ${tellOverride(override)}`,
      ...(override.fix ? renderFix(override.fix) : []),
    ]),
    ...debts.flatMap((debt) => [`${NO} Debt: ${range(debt)}`, ...renderFix(debt.fix)]),
    `${debts.length > 0 ? NO : YES} ${total(audit)}`,
  ];
}

export function auditAsMarkdown(audit: Audit): string[] {
  const row = (words: string[]): string => `| ${words.join(' | ')} |`;
  const section = (title: string, points: string[]): string[] =>
    points.length > 0 ? ['', `### ${title}`, '', ...points.map((point) => `- ${point}`)] : [];
  return [
    `## Audit of ${range(audit)}`,
    '',
    total(audit),
    '',
    row(HEADINGS),
    row(HEADINGS.map(() => '---')),
    ...audit.steps.map((step) => row(cells(step).map(literal))),
    ...section('Overrides', audit.overrides.map(tellOverride).map(literal)),
    ...section(
      'Debts',
      audit.debts.map((debt) => literal(`${range(debt)}. Run: ${printable(debt.fix.command)}`)),
    ),
  ];
}

function cells(step: AuditStep): string[] {
  const { cover, by = '', signer, name = '' } = step;
  return [range(step), COVERS[cover], by, signer?.name ?? signer?.key ?? '', name].map(printable);
}

function tellOverride(override: AuditOverride): string {
  const { by, reason, isOwed } = override;
  const state = isOwed ? 'its review is owed' : 'reviewed since';
  return printable(`Override of ${range(override)} by ${by} (${reason}): ${state}`);
}

function total({ steps, overrides, debts }: Audit): string {
  const owed = overrides.filter(({ isOwed }) => isOwed);
  return `Steps: ${steps.length}. Overrides owed: ${owed.length}. Debts: ${debts.length}.`;
}

function range({ from, to }: Pick<HistoryStep, 'from' | 'to'>): string {
  return `${from.slice(0, 12)}..${to.slice(0, 12)}`;
}

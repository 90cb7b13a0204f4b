import { displayPath } from '@ship-gate/core';
import { type Answer, type Finding, type Receipt, worstFirst } from '@ship-gate/gate/records';
import type { Dispute } from '@ship-gate/review';
import { colour, printable, printableLines } from '../terminal/text.ts';

type Shown = Omit<Dispute, 'id'> & { id?: string };

const SEVERITY_COLOURS = { high: colour.red, medium: colour.yellow, low: colour.dim };

/** Findings as `path:line`, worst first, each with what both sides have said. */
export function renderFindings(findings: readonly Shown[]): string[] {
  return findings.toSorted(worstFirst).flatMap((finding) => {
    const { id, severity, evidence, fix, ruling, answer } = finding;
    const heading = [
      id && printable(id),
      SEVERITY_COLOURS[severity](severity),
      colour.bold(place(finding)),
      finding.title && printable(finding.title),
    ];
    return [
      `  ${heading.filter(Boolean).join('  ')}`,
      ...indent(evidence),
      ...indent(fix && `Fix: ${fix}`),
      ...indent(answer && describeAnswer(answer)),
      ...indent(ruling && `Reviewer: ${ruling}`),
    ];
  });
}

export function place({ path, line }: Pick<Finding, 'path' | 'line'>): string {
  if (!path) return 'the whole change';
  return line ? `${displayPath(path)}:${line}` : displayPath(path);
}

export function describeAnswer({ stance, text }: Answer): string {
  return `Author (${stance}): ${text}`;
}

export function indent(text: string | undefined, spaces = 6): string[] {
  return text ? printableLines(text).map((line) => `${' '.repeat(spaces)}${line}`.trimEnd()) : [];
}

/** Such as `12,400 tokens in, 310 out, 41 s`. */
export function describeCost(tokens: Receipt['tokens'], milliseconds: number): string {
  const spent = tokens
    ? [
        `${tokens.input.toLocaleString('en')} tokens in`,
        `${tokens.output.toLocaleString('en')} out`,
      ]
    : [];
  const seconds = Math.max(0, milliseconds / 1000);
  return [...spent, `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`].join(', ');
}

export function duration({ startedAt, completedAt }: Receipt): number {
  return Date.parse(completedAt) - Date.parse(startedAt);
}

/** Who gave the verdict, with every label that weakens it. */
const ABSENCES = {
  missing: 'is not installed',
  login: 'is not logged in',
  quota: 'had no quota left',
  overload: 'was overloaded',
};

export function describeReviewer({
  kind,
  reviewer,
  model,
  passedOver = [],
  confirmed,
}: Receipt): string {
  if (kind === 'override') return confirmed?.by ?? 'unknown';
  return [
    reviewer?.name ?? `${kind}, no model`,
    model,
    reviewer?.effort && `${reviewer.effort} effort`,
    ...passedOver.map(({ name, why }) => `since ${name} ${ABSENCES[why]}`),
    kind === 'reuse' && 'no new call',
    reviewer?.sameVendor && 'same vendor as the author',
    confirmed && `${confirmed.actions.join(' and ')} confirmed by ${confirmed.by}`,
  ]
    .filter(Boolean)
    .join(', ');
}

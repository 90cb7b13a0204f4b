import { realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { displayPath } from '@ship-gate/core';
import { isAuthorUnknown } from '@ship-gate/gate/decision';
import { type Finding, type Receipt, worstFirst } from '@ship-gate/gate/records';
import type { Dispute, PlacedThread, Remark } from '@ship-gate/review';
import { colour, printable, printableLines } from '../terminal/text.ts';
import { width, wrap } from '../terminal/wrap.ts';
import { splitSpans } from './prose.ts';

/** A finding, with as much of its story and its code as is known. */
export type Shown = Omit<Dispute, 'id'> & Partial<Pick<PlacedThread, 'id' | 'source' | 'remarks'>>;

/** The repository's root and the user's folder. An editor follows a path from the second. */
export interface Folders {
  root: string;
  cwd: string;
}

const SEVERITY_COLOURS = { high: colour.red, medium: colour.yellow, low: colour.dim };
const LONGEST_SOURCE = 200;

/** Findings, worst first, each with its place, its source lines and what both sides have said. */
export function renderFindings(findings: readonly Shown[], folders?: Folders): string[] {
  const lines = findings
    .toSorted(worstFirst)
    .flatMap((finding) => [
      '',
      ...renderHeading(finding, folders),
      ...renderSource(finding),
      ...(finding.source ? [''] : []),
      ...indent(finding.evidence),
      ...labelled('Fix', finding.fix),
      ...renderRemarks(finding),
    ]);
  return lines.length > 0 ? [...lines, ''] : [];
}

/** The place is never wrapped, or a terminal could not make a link of it. */
export function renderHeading(finding: Shown, folders?: Folders): string[] {
  const { id, severity, title } = finding;
  const name = id ? `${printable(id)}  ` : '';
  const lead = `  ${colour.bold(name)}${SEVERITY_COLOURS[severity](severity)}  `;
  const where = colour.cyan(place(finding, folders));
  if (!title) return [lead + where];
  const hang = `  ${name}${severity}  `.length;
  return [...wrap(lead, colour.bold(printable(title)), hang), `      ${where}`];
}

export function renderRemarks({ remarks, ruling, answer }: Shown): string[] {
  if (remarks) return remarks.flatMap((remark) => labelled(speaker(remark), remark.text));
  const sides = [
    labelled('Reviewer', ruling),
    labelled(`Author (${answer?.stance})`, answer?.text),
  ];
  return (answer?.isStale ? sides.reverse() : sides).flat();
}

export function speaker(remark: Remark): string {
  if (remark.by === 'author') return `Author (${remark.stance})`;
  return `Reviewer (${remark.status === 'open' ? 'still open' : 'closed'})`;
}

function renderSource({ source = [], line: own }: Shown): string[] {
  const digits = String(source.at(-1)?.line).length;
  const room = Math.max(20, (width() ?? LONGEST_SOURCE) - digits - 10);
  const texts = source.map(({ text }) => text.replaceAll('\t', '  ').trimEnd());
  const margin = Math.min(...texts.filter(Boolean).map((text) => text.search(/\S/)));
  return source.map(({ line }, at) => {
    const whole = texts[at]?.slice(margin) ?? '';
    const code = printable(whole.length > room ? `${whole.slice(0, room - 1)}…` : whole);
    const row = `${String(line).padStart(digits)} │ ${code}`.trimEnd();
    return line === own ? `    ${colour.bold(`> ${row}`)}` : `      ${colour.dim(row)}`;
  });
}

export function place({ path, line }: Pick<Finding, 'path' | 'line'>, folders?: Folders): string {
  if (!path) return 'the whole change';
  const cwd = folders && realpathSync.native(folders.cwd);
  const near =
    cwd && cwd !== folders.root
      ? relative(cwd, join(folders.root, path)).replaceAll(sep, '/')
      : path;
  return `${displayPath(near || '.')}${line ? `:${line}` : ''}`;
}

/** Outside text, wrapped to the terminal. */
export function indent(text: string | undefined, spaces = 6): string[] {
  return labelled('', text, spaces);
}

export function labelled(label: string, text: string | undefined, spaces = 6): string[] {
  return (text ? printableLines(text) : []).flatMap((line, index) => {
    const lead = label && index === 0 ? `${colour.bold(`${printable(label)}:`)} ` : '';
    const pieces = splitSpans(line).map((piece, at) =>
      at % 2 ? colour.cyan(`\`${piece}\``) : piece,
    );
    return wrap(' '.repeat(spaces), lead + pieces.join(''));
  });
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

const ABSENCES = {
  missing: 'is not installed',
  login: 'is not logged in',
  quota: 'had no quota left',
  overload: 'was overloaded',
};

/** Who gave the verdict, with every label that weakens it. */
export function describeReviewer({
  kind,
  author,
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
    isAuthorUnknown({ author, reviewer }) && 'author unknown',
    ...passedOver.map(({ name, why }) => `since ${name} ${ABSENCES[why]}`),
    kind === 'reuse' && 'no new call',
    reviewer?.sameVendor && 'same vendor as the author',
    confirmed && `${confirmed.actions.join(' and ')} confirmed by ${confirmed.by}`,
  ]
    .filter(Boolean)
    .join(', ');
}

import { basename } from 'node:path';
import { displayPath } from '@ship-gate/core';
import type { FileDiff, LogEntry, PlacedThread, Report } from '@ship-gate/review';
import { place, speaker } from '../findings.ts';
import { describeBase, shortNames } from '../names.ts';
import { describeTotal, type Note, tell } from '../story.ts';
import { DIFF_STYLES, diffTable } from './diff.ts';
import { badge, type Html, html, page, phrase, prose } from './html.ts';

const SEVERITY_TONES = { high: 'bad', medium: 'warn', low: 'plain' } as const;
const OUTCOME_TONES = {
  approved: 'good',
  refused: 'bad',
  overridden: 'warn',
  unsigned: 'plain',
} as const;

const STYLES = `
ul { margin: .5rem 0; padding: 0; list-style: none; } li { margin: .2rem 0; }
.remark { margin-top: .5rem; padding-top: .1rem; border-top: 1px solid var(--line); }
mark { color: inherit; background: var(--removed); font-weight: 600; }
`;

/** A finding, with the anchor that links lead to. Its id will not do: two clones can give out the same. */
type Anchored = PlacedThread & { anchor: string };

/** One page: the findings, the diff with each at its line, and the rounds. */
export function reviewPage({ root, branch, entries, change, ...report }: Report): string {
  const findings = report.findings.map((finding, at) => ({
    ...finding,
    anchor: `finding-${at + 1}`,
  }));
  const title = `${basename(root)}: ${branch === undefined ? 'reviews' : `review of ${branch}`}`;
  const last = entries.find(({ name }) => name === change?.round);
  const paths = new Set(change?.files.map(({ path }) => path));
  const elsewhere = findings.filter(({ path }) => !paths.has(path));
  const open = findings.filter(({ status }) => status === 'open');
  const body = html`
<h1>${title} ${last && outcomeBadge(last)}</h1>
<p class="faint">Open findings: ${open.length}. ${describeTotal(entries)}</p>
${index(open)}
${
  change &&
  html`<h2>The change <span class="faint">from ${describeBase(change.since)}, as of ${shortNames(change.round)}</span></h2>
${change.files.map((file) => fileSection(file, findings))}
${change.isCut && html`<p class="warn">The rest of the change is too large to show.</p>`}`
}
${
  elsewhere.length > 0 &&
  html`<h2>${change ? 'Findings outside the diff' : 'Findings'}</h2>${elsewhere.map((finding) => card(finding, true))}`
}
<h2>Rounds</h2>
${entries.length > 0 ? entries.map((entry) => round(entry, findings)) : html`<p>No reviews yet.</p>`}`;
  return page(title, body, DIFF_STYLES + STYLES);
}

function fileSection(file: FileDiff, findings: readonly Anchored[]): Html {
  const own = findings.filter(({ path }) => path === file.path);
  const shown = new Set(file.hunks.flatMap(({ lines }) => lines.map(({ after }) => after)));
  // A finding with no source is about content that this clone lacks, so its line may have moved.
  const isAtLine = ({ line, source }: Anchored): boolean => source !== undefined && shown.has(line);
  const table = diffTable(file, (line) =>
    own
      .filter((finding) => finding.line === line && isAtLine(finding))
      .map((finding) => card(finding, false)),
  );
  return html`<details class="file" open><summary><b>${displayPath(file.path)}</b> <span class="faint">${file.note}</span></summary>
${table}${file.digest && html`<pre>${file.digest}</pre>`}
${own.filter((finding) => !isAtLine(finding)).map((finding) => card(finding, true))}</details>`;
}

function card(finding: Anchored, withSource: boolean): Html {
  const { anchor, status, source, evidence, fix, remarks } = finding;
  const lines = source?.map(({ line, text }) =>
    line === finding.line ? html`<mark>${line}  ${text}</mark>\n` : `${line}  ${text}\n`,
  );
  return html`<details class="card finding" id="${anchor}"${status === 'open' && html` open`}>
<summary>${heading(finding)}</summary>
${withSource && lines && html`<pre>${lines}</pre>`}${prose(evidence)}${prose(fix, 'Fix')}
${remarks.map((remark) => html`<div class="remark">${prose(remark.text, speaker(remark))}</div>`)}</details>`;
}

function heading(finding: Anchored): Html {
  const { anchor, id, severity, status, title } = finding;
  return html`<a href="#${anchor}"><b>${id}</b></a> ${badge(severity, SEVERITY_TONES[severity])}
${status === 'closed' && badge('closed', 'good')} ${title && html`<b>${phrase(title)}</b>`} <span class="faint">${place(finding)}</span>`;
}

function index(findings: readonly Anchored[]): Html {
  return html`<ul>${findings.map((finding) => html`<li>${heading(finding)}</li>`)}</ul>`;
}

function round(entry: LogEntry, findings: readonly Anchored[]): Html {
  const { outcome, heading, facts, before, after } = tell(entry);
  const note = ([label, text]: Note): Html => prose(text, label);
  return html`<section class="card round"><h3 class="${entry.isTrusted ? OUTCOME_TONES[outcome] : 'plain'}">${heading}</h3><p class="faint">${facts}</p>
${before.map(note)}${index(findings.filter(({ raisedIn }) => raisedIn === entry.name))}${after.map(note)}</section>`;
}

function outcomeBadge(entry: LogEntry): Html {
  const { outcome } = tell(entry);
  return badge(`last round: ${outcome}`, OUTCOME_TONES[outcome]);
}

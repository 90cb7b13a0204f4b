// A run as a timeline: where it stands, each round, and what comes next.
import { displayPath } from '@ship-gate/core';
import type { RunRound, RunStatus } from '@ship-gate/loop';
import { hasStory } from '../run-story.ts';
import {
  activityOf,
  calculationOf,
  costOf,
  cutOffOf,
  milestoneOf,
  reviewOf,
  rolesOf,
  subjectOf,
  timesOf,
  titleOf,
  usageOf,
  when,
} from '../run-words.ts';
import { badge, type Html, html, page, phrase, prose } from './html.ts';

const STYLES = `
.timeline { list-style: none; margin: 0 0 0 .4rem; padding: 0; border-left: 2px solid var(--line); }
.timeline > li { position: relative; padding: .1rem 0 .1rem 1.2rem; }
.timeline > li:before { content: ""; position: absolute; left: -7px; top: 1.8rem; width: 12px; height: 12px; border-radius: 50%; background: var(--link); }
.timeline > .moment:before { top: .9rem; background: var(--page); border: 2px solid var(--faint); }
`;

export function runPage(status: RunStatus): string {
  const { number, settings, end, criteria, findings, claims, nextPrompt } = status;
  const title = `${settings.plan ? 'Build' : 'Run'} ${number}`;
  const activity = activityOf(status);
  const tone = status.state === 'passed' ? 'good' : end ? 'bad' : 'warn';
  const commands = [...status.fixes, ...(status.extend ? [status.extend] : [])];
  const body = html`<h1>${title} ${badge(end ? status.state : activity.state, tone)}</h1>
${prose(end?.message ?? activity.text)}
<p>${phrase(subjectOf(settings))}</p>
<p class="faint">${rolesOf(settings)}<br>${timesOf(status)}<br>${usageOf(status)}</p>
${status.calculating.map(({ id, pid }) => html`<p>Calculation ${id} is running, in process ${pid}.</p>`)}
${section(
  'Criteria',
  criteria.map(({ id, description, met, evidence = '' }) =>
    card(html`${id} ${badge(met ? 'met' : 'unmet', met ? 'good' : 'bad')}`, [
      prose(description),
      prose(evidence, 'Evidence'),
    ]),
  ),
)}
${section(
  'Open findings',
  findings.map(({ id, severity, path, line, evidence, fix }) =>
    card(
      html`${id} ${badge(severity, 'bad')} <code>${displayPath(path)}${line && `:${line}`}</code>`,
      [prose(evidence), prose(fix, 'Fix')],
    ),
  ),
)}
<h2>Timeline</h2>
<ol class="timeline">${timeline(status)}</ol>
${section(
  'Claims',
  claims.map(({ id, text, status: ruling, evidence }) =>
    card(html`${id} ${badge(ruling, ruling === 'verified' ? 'good' : 'warn')}`, [
      prose(text),
      prose(evidence, 'Evidence'),
    ]),
  ),
)}
${section('The next prompt', nextPrompt ? [html`<div class="card">${prose(nextPrompt)}</div>`] : [])}
${section(
  'To go on',
  commands.map(({ command }) => html`<pre>${command}</pre>`),
)}`;
  return page(title, body, STYLES);
}

function timeline({ rounds, notes }: RunStatus): Html[] {
  const moment = (at: number, content: Html): { at: number; item: Html } => ({
    at,
    item: html`<li class="moment"><p class="faint">${when(at)}</p>${content}</li>`,
  });
  return [
    ...rounds.filter(hasStory).flatMap((round) => [
      {
        at: round.startedAt,
        item: html`<li id="round-${round.number}">${roundCard(round)}</li>`,
      },
      ...round.milestones.map((milestone) => moment(milestone.at, prose(milestoneOf(milestone)))),
    ]),
    ...notes.map(({ at, text, isQueued }) =>
      moment(at, prose(text, isQueued ? 'Queued note' : 'Note')),
    ),
  ]
    .sort((a, b) => a.at - b.at)
    .map(({ item }) => item);
}

function roundCard(round: RunRound): Html {
  const { task = '', report = '', summary = '', cutOff, changed, moreChanged, review } = round;
  const moved = round.moved.map(
    ({ id, met }) =>
      html` ${badge(`${id} ${met ? 'met' : 'no longer met'}`, met ? 'good' : 'bad')}`,
  );
  const files = changed.map((path) => html`<code>${displayPath(path)}</code> `);
  return card(
    html`${titleOf(round)} <span class="faint">${when(round.startedAt)}, ${costOf(round)}</span>${moved}`,
    [
      prose(task, 'Task'),
      prose(report, 'Worker'),
      cutOff !== undefined && html`<p class="warn">${cutOffOf(cutOff)}</p>`,
      ...round.denials.map(
        (denial) => html`<p>${badge('denied', 'warn')} <code>${denial}</code></p>`,
      ),
      ...round.calculations.map(
        ({ id, result }) =>
          html`<details><summary>${calculationOf(id, result)}</summary><pre>${result?.output}</pre></details>`,
      ),
      files.length > 0 &&
        html`<p><b>Changed:</b> ${files}${moreChanged > 0 && `and ${moreChanged} more`}</p>`,
      ...round.checks.map(
        ({ command, exitCode }) =>
          html`<p>${exitCode === 0 ? badge('passed', 'good') : badge('failed', 'bad')} <code>${command}</code></p>`,
      ),
      prose(summary, 'Supervisor'),
      review !== undefined && html`<p>${reviewOf(review)} ${review.open.join(', ')}</p>`,
    ],
  );
}

function card(heading: Html, content: (Html | false)[]): Html {
  return html`<article class="card"><h3>${heading}</h3>${content}</article>`;
}

function section(title: string, items: Html[]): Html | false {
  return items.length > 0 && html`<h2>${title}</h2>${items}`;
}

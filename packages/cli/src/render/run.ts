import { displayPath } from '@ship-gate/core';
import type { BuildReport, Check, Standing, Started } from '@ship-gate/loop';
import type { ExitCode, Output } from '../context.ts';
import { colour, printable, printableLines } from '../terminal/text.ts';
import { atMost, renderChanges } from './decision.ts';
import { indent, renderFindings } from './findings.ts';
import { renderFix, runnable } from './fix.ts';
import { NO, WARNING, YES } from './marks.ts';
import { renderStory } from './run-story.ts';
import { activityOf, oneLine, rolesOf, subjectOf, timesOf, usageOf, when } from './run-words.ts';
import { renderUnconfirmed } from './unconfirmed.ts';

type RunReport = Standing & Partial<BuildReport & Pick<Started, 'unmatched'>>;

const OUTPUT_LINES = { passed: 5, failed: 20 };

/** Where a run stands: the closing report of a build, and the status of a supervised run. */
export function renderRun(report: RunReport, cwd: string, { tellsStory = false } = {}): Output {
  if (report.unconfirmed) {
    const { text, fix } = renderUnconfirmed(report.unconfirmed);
    const again = runnable(fix, cwd);
    return {
      exitCode: 1,
      json: { ...report, fixes: [again] },
      text: [...text, ...renderFix(again)],
    };
  }
  const { rounds = [], settings, findings, limitations, changes = [], unmatched = [] } = report;
  const result = runResult(report, cwd);
  const denials = [...new Set(rounds.flatMap((round) => round.denials))];
  const text = [
    ...heading(report),
    ...unmatched.map((glob) => `  ${WARNING} watch: ${printable(glob)} matches no file yet.`),
    ...(report.notifyFailed ? [`  ${WARNING} The notify command failed.`] : []),
    `  ${printable(subjectOf(settings))}`,
    `  ${printable(rolesOf(settings))}`,
    `  ${timesOf(report)}`,
    ...report.calculating.flatMap(renderCalculation),
    ...(tellsStory ? renderStory(rounds) : []),
    ...section('Criteria', report.criteria.flatMap(renderCriterion)),
    ...section('Changed files', renderChanges(changes)),
    ...section(settings.plan ? 'Proof' : 'Checks', renderProof(report)),
    ...section('Claims', report.claims.flatMap(renderClaim)),
    ...section(
      'Open findings',
      renderFindings(findings).map((line) => `  ${line}`),
    ),
    ...section(
      'Limitations',
      limitations.flatMap((limitation) => indent(limitation, 4)),
    ),
    ...section(
      settings.plan ? "The builder's report" : "The supervisor's summary",
      tellsStory ? [] : indent(settings.plan ? report.reply : report.summary, 4),
    ),
    ...section(
      'Denied to the worker',
      tellsStory ? [] : denials.flatMap((denial) => indent(denial, 4)),
    ),
    ...section('Notes', report.notes.flatMap(renderNote)),
    ...section('The next prompt', tellsStory ? indent(report.nextPrompt, 4) : []),
    `  ${usageOf(report)}`,
    colour.dim(`  Ledger: ${displayPath(report.ledger)}`),
    ...renderWaysOn(result.json),
  ];
  return { ...result, text };
}

/** What a program is told about a run. */
export function runResult<Told extends Standing>(
  report: Told,
  cwd: string,
): { exitCode: ExitCode; json: Told } {
  const fixes = report.fixes.map((fix) => runnable(fix, cwd));
  const extend = report.extend && runnable(report.extend, cwd);
  const isWell = report.state === 'active' || report.state === 'passed';
  return { exitCode: isWell ? 0 : 1, json: { ...report, fixes, extend } };
}

function heading(report: RunReport): string[] {
  const { state, end, settings } = report;
  const what = settings.plan ? 'Build' : 'Run';
  if (!end) {
    const activity = activityOf(report);
    const mark = activity.state === 'active' ? colour.cyan('●') : colour.yellow('○');
    return [`${mark} ${what} ${activity.state}: ${activity.text}`];
  }
  const [first, ...rest] = printableLines(end.message);
  return [
    `${state === 'passed' ? YES : NO} ${what} ${state}. ${first}`,
    ...rest.map((line) => `    ${line}`),
  ];
}

function renderWaysOn({ state, heldBy, runner, fixes, extend }: RunReport): string[] {
  if (heldBy || runner) return [];
  if (!extend)
    return fixes.flatMap((fix) =>
      renderFix(fix, state === 'blocked' && fixes.length === 1 ? 'Run' : 'Next'),
    );
  return [
    ...renderFix(extend),
    ...fixes.flatMap((fix) => renderFix(fix, 'Or mend the rest, then')),
  ];
}

function renderNote({ text, at, isQueued }: RunReport['notes'][number]): string[] {
  return indent(`${when(at)}${isQueued ? ', queued for the next step' : ''}: ${text}`, 4);
}

function renderCalculation({ id, pid, at, log }: RunReport['calculating'][number]): string[] {
  return [
    `  Calculation ${printable(id)} has been running since ${when(at)}, in process ${pid}.`,
    colour.dim(`    Its output: ${displayPath(log)}`),
  ];
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`  ${colour.bold(title)}`, ...lines] : [];
}

function renderCriterion({
  id,
  description,
  met,
  evidence,
}: RunReport['criteria'][number]): string[] {
  const mark = met ? YES : evidence === undefined ? '·' : NO;
  return [`    ${mark} ${printable(`${id}: ${oneLine(description)}`)}`, ...indent(evidence, 8)];
}

function renderClaim({
  id,
  text,
  status,
  evidence,
  wasVerified,
}: RunReport['claims'][number]): string[] {
  const downgrade = wasVerified && status !== 'verified' ? colour.yellow(', was verified') : '';
  return [`    ${id}  ${status}${downgrade}  ${printable(text)}`, ...indent(evidence, 8)];
}

function renderProof({ proof, settings }: RunReport): string[] {
  if (!proof) return [];
  if (proof.checks.length === 0 && settings.plan)
    return [`    ${WARNING} None was set, so nothing was run.`];
  return [
    ...proof.checks.flatMap(renderCheck),
    ...atMost(10, proof.moved, (path) => `    ${NO} Changed while it ran: ${displayPath(path)}`),
  ];
}

function renderCheck({ command, exitCode, timedOut, output }: Check): string[] {
  const hasPassed = exitCode === 0;
  const how = timedOut ? 'ran out of time' : `exit ${exitCode ?? 'by a signal'}`;
  return [
    `    ${hasPassed ? YES : NO} ${printable(command)}${hasPassed ? '' : ` (${how})`}`,
    ...indent(output, 8).slice(-OUTPUT_LINES[hasPassed ? 'passed' : 'failed']),
  ];
}

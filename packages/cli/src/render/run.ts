import { displayPath } from '@ship-gate/core';
import type { BuildReport, Check, Limits, Role, RunStatus, Started } from '@ship-gate/loop';
import type { ExitCode, Output } from '../context.ts';
import { colour, printable, printableLines } from '../terminal/text.ts';
import { atMost, renderChanges } from './decision.ts';
import { indent, renderFindings } from './findings.ts';
import { renderFix, runnable } from './fix.ts';

type Report = RunStatus & Partial<Pick<BuildReport, 'changes'> & Pick<Started, 'unmatched'>>;

const YES = colour.green('✔');
const NO = colour.red('✖');
const WARNING = colour.yellow('!');
const OUTPUT_LINES = { passed: 5, failed: 20 };

/** Where a run stands: the closing report of a build, and the status of a supervised run. */
export function renderRun(report: Report, cwd: string): Output {
  const { state, settings, findings, limitations, changes = [], unmatched = [] } = report;
  const result = runResult(report, cwd);
  const { fixes } = result.json;
  const text = [
    ...heading(report),
    ...unmatched.map((glob) => `  ${WARNING} watch: ${printable(glob)} matches no file yet.`),
    ...(report.notifyFailed ? [`  ${WARNING} The notify command failed.`] : []),
    `  ${printable(subject(report))}`,
    `  ${printable(roles(report))}`,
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
      indent(settings.plan ? report.reply : report.summary, 4),
    ),
    `  ${usage(report)}`,
    colour.dim(`  Ledger: ${displayPath(report.ledger)}`),
    ...(report.heldBy
      ? []
      : fixes.flatMap((fix) =>
          renderFix(fix, state === 'blocked' && fixes.length === 1 ? 'Run' : 'Next'),
        )),
  ];
  return { ...result, text };
}

/** What a program is told about a run. */
export function runResult(report: Report, cwd: string): { exitCode: ExitCode; json: Report } {
  const fixes = report.fixes.map((fix) => runnable(fix, cwd));
  const isWell = report.state === 'active' || report.state === 'passed';
  return { exitCode: isWell ? 0 : 1, json: { ...report, fixes } };
}

function heading(report: Report): string[] {
  const { state, end, settings } = report;
  const what = settings.plan ? 'Build' : 'Run';
  if (!end) return [`${colour.cyan('●')} ${what} active: ${activity(report)}`];
  const [first, ...rest] = printableLines(end.message);
  return [
    `${state === 'passed' ? YES : NO} ${what} ${state}. ${first}`,
    ...rest.map((line) => `    ${line}`),
  ];
}

function activity({ next, heldBy, waitingFor = 'pace' }: Report): string {
  if (next?.kind === 'wait') {
    const why = { pace: '', busy: 'the work is busy; ', quota: 'a quota is spent; ' }[waitingFor];
    return `${why}the next step is due at ${new Date(next.until).toLocaleString('sv')}`;
  }
  const step = {
    recover: heldBy ? "the worker's turn" : 'finding out what became of the last prompt',
    work: "the worker's turn",
    prove: 'running the checks',
    review: 'a review',
    end: 'ending the run',
  }[next?.kind ?? 'end'];
  return heldBy ? `${step}, in process ${heldBy}` : `next is ${step}`;
}

function subject({ settings: { plan, goal } }: Report): string {
  if (!plan) return `Goal: ${goal.replace(/\s+/g, ' ')}`;
  return `Plan: ${plan.path}, ${plan.approval ? `approved by review ${plan.approval}` : 'NOT reviewed'}`;
}

function roles({ settings: { worker, supervisor, reviewer } }: Report): string {
  const name = ({ agent, model }: Role): string => (model ? `${agent} (${model})` : agent);
  const doing = supervisor
    ? `Worker: ${name(worker)}. Supervisor: ${name(supervisor)}`
    : `Builder: ${name(worker)}`;
  return `${doing}. Reviewer: ${name(reviewer)}.`;
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`  ${colour.bold(title)}`, ...lines] : [];
}

function renderCriterion({ id, description, met, evidence }: Report['criteria'][number]): string[] {
  const mark = met ? YES : evidence === undefined ? '·' : NO;
  return [
    `    ${mark} ${printable(`${id}: ${description.replace(/\s+/g, ' ')}`)}`,
    ...indent(evidence, 8),
  ];
}

function renderClaim({
  id,
  text,
  status,
  evidence,
  wasVerified,
}: Report['claims'][number]): string[] {
  const downgrade = wasVerified && status !== 'verified' ? colour.yellow(', was verified') : '';
  return [`    ${id}  ${status}${downgrade}  ${printable(text)}`, ...indent(evidence, 8)];
}

function renderProof({ proof, settings }: Report): string[] {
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

function usage({ used, settings: { limits } }: Report): string {
  const number = (value: number): string =>
    value.toLocaleString('en', { maximumFractionDigits: 2 });
  const against = (label: string, name: keyof Limits): string[] => {
    const limit = limits[name];
    if (limit !== undefined) return [`${label}: ${number(used[name])} of ${number(limit)}.`];
    return name === 'tokens' ? [`${label}: ${number(used[name])}.`] : [];
  };
  return [
    ...against('Rounds', 'rounds'),
    ...against('Hours', 'hours'),
    ...against('Reviews with no progress', 'stalls'),
    ...against('Tokens', 'tokens'),
  ].join(' ');
}

import { asFlags, displayPath, type Fix, forPerson, makeFix, shipGateFix } from '@ship-gate/core';
import { type Named, openFindings } from '@ship-gate/gate/records';
import {
  type DryRun,
  type Moved,
  type ProofFailed,
  type Recorded,
  type ReviewResult,
  type RoundDetails,
  roundDetails,
  type Unpublished,
} from '@ship-gate/review';
import type { Context, Output } from '../context.ts';
import { colour, printable, printableLines } from '../terminal/text.ts';
import { wrap } from '../terminal/wrap.ts';
import { atMost, renderChanges } from './decision.ts';
import {
  describeCost,
  describeReviewer,
  duration,
  indent,
  labelled,
  renderFindings,
  type Shown,
} from './findings.ts';
import { renderFix, runnable } from './fix.ts';
import { renderLeaks } from './leaks.ts';
import { NO, WARNING, YES } from './marks.ts';
import { describeBase, nameOf } from './names.ts';
import { describeSteps } from './steps.ts';
import { renderUnconfirmed } from './unconfirmed.ts';

export interface Invoked {
  cwd: string;
  /** The command for the next round, such as `ship-gate review`. */
  again: string[];
  /** Flags such as `--base`, for another try at a round that left no record. */
  oneOff?: string[];
  details?: RoundDetails;
}

interface Said {
  isApproved?: boolean;
  text: string[];
  fixes?: (Fix & { label?: string })[];
}

const LACKS_SETUP =
  '  It ran in a fresh checkout, since your working tree holds other content. To make that ready, name a command in .ship-gate.yaml, such as "setup: npm ci".';

const IF_IT_WRITES: Partial<Record<Moved['during'], string>> = {
  setup: '  Name a setup that leaves them as they are, such as "setup: npm ci" for "npm install".',
  proof: '  If the proof writes them every time, git should ignore them.',
};

/** What came of a round, on code or on a plan. */
export function renderRound(result: ReviewResult & Unpublished, invoked: Invoked): Output {
  const { cwd } = invoked;
  const { isApproved = false, text, fixes = [] } = withUnpublished(say(result, invoked), result);
  const ready = fixes.map(({ label, ...fix }) => ({ label, fix: runnable(fix, cwd) }));
  return {
    // A dry run approves nothing, and is no failure either.
    exitCode: isApproved || result.kind === 'dry-run' ? 0 : 1,
    json: { approved: isApproved, ...result, next: undefined, fix: ready.at(-1)?.fix },
    text: [...text, ...ready.flatMap(({ fix, label }) => renderFix(fix, label))],
  };
}

/** The source lines and the coverage for a round's output. The verdict stands without them. */
export async function readDetails(
  context: Context,
  result: ReviewResult,
): Promise<RoundDetails | undefined> {
  const receipt = 'receipt' in result ? result.receipt : undefined;
  const open = 'open' in result ? result.open : receipt && openFindings(receipt);
  const name = 'name' in result ? result.name : undefined;
  return open && roundDetails(context, { name, open }).catch(() => undefined);
}

/** The command for the next round: the same reviewer and subject, and none of the one-off flags. */
export function nextRound(words: string[], flags: Record<string, string | undefined>): string[] {
  return ['ship-gate', ...words, ...asFlags(flags)];
}

function say(result: ReviewResult, invoked: Invoked): Said {
  const { again, oneOff = [] } = invoked;
  const needsPerson = oneOff.includes('--prove');
  const retry = { ...makeFix([[...again, ...oneOff]], { needsPerson }), label: 'Then' };
  switch (result.kind) {
    case 'recorded':
      return withNext(recorded(result, invoked), result.next);
    case 'already-approved': {
      const by = result.name
        ? `Already approved by review ${nameOf({ name: result.name })}`
        : 'Needs no review';
      const how = result.steps && describeSteps(result.steps);
      const text = [`${YES} ${by}${how ? ` (${how})` : ''}. No reviewer was called.`];
      return withNext({ isApproved: true, text: [...text, ...superseded(result)] }, result.next);
    }
    case 'unchanged': {
      const heading = `${NO} Review ${nameOf(result)} refused this same content, and no finding has a new answer.`;
      return {
        text: [heading, ...showOpen(result.open, invoked)],
        fixes: [dispute(result.open), retry],
      };
    }
    case 'capped': {
      const heading = `${NO} ${result.refusals} refusals in a row, so a person decides. Still open:`;
      return { text: [heading, ...showOpen(result.open, invoked)], fixes: personDecides(again) };
    }
    case 'unconfirmed': {
      const { text, fix } = renderUnconfirmed(result.question);
      return { text, fixes: [fix] };
    }
    case 'unproven': {
      const text = [
        `${NO} Review ${nameOf(result)} approved this commit, but its proof has not run.`,
        '  No local branch contains the commit, and the proof would run its code as you.',
      ];
      return { text, fixes: [result.fix] };
    }
    case 'leaking': {
      const heading = `${NO} This change would publish a secret. No reviewer was called.`;
      const fixes = result.fold ? [result.fold.fix, retry] : [retry];
      return { text: [heading, ...renderLeaks(result)], fixes };
    }
    case 'proof-failed':
      return { text: renderSetback(result), fixes: [retry] };
    case 'moved': {
      const { name, receipt } = result;
      if (!name || !receipt) return { text: renderSetback(result), fixes: [retry] };
      const round = recorded({ kind: 'recorded', name, receipt, superseded: [] }, invoked);
      const heading = `${NO} That is on record for the files as they were. These have changed since:`;
      return {
        text: [...round.text, heading, ...renderChanges(result.changes)],
        fixes: round.fixes ?? [retry],
      };
    }
    case 'dry-run':
      return { text: dryRun(result) };
  }
}

function withUnpublished(said: Said, { unpublished }: Unpublished): Said {
  if (unpublished === undefined) return said;
  const heading = `${WARNING} Receipts are kept in this clone, and others cannot see the new ones yet.`;
  return {
    ...said,
    text: [...said.text, heading, ...indent(unpublished, 4)],
    fixes: [{ ...shipGateFix('sync'), label: 'Publish them' }, ...(said.fixes ?? [])],
  };
}

function withNext(said: Said, next: Fix | undefined): Said {
  return next ? { ...said, fixes: [{ ...next, label: 'Before you push' }] } : said;
}

export function renderSetback(setback: ProofFailed | Moved): string[] {
  if (setback.kind === 'proof-failed') {
    const how = setback.timedOut
      ? 'ran out of time'
      : `failed (exit ${setback.exitCode ?? 'by a signal'})`;
    return [
      `${NO} The proof ${how}: ${printable(setback.command)}`,
      ...indent(setback.output, 4),
      ...(setback.lacksSetup ? [LACKS_SETUP] : []),
    ];
  }
  const advice = IF_IT_WRITES[setback.during];
  return [
    setback.during === 'copy'
      ? `${NO} Nothing is approved: the reviewer changed its copy.`
      : `${NO} Nothing is approved: files changed while the ${setback.during} ran.`,
    ...renderChanges(setback.changes),
    ...(advice ? [advice] : []),
    ...renderFindings(setback.findings),
  ];
}

function recorded(result: Recorded, invoked: Invoked): Said {
  const { again, details } = invoked;
  const { receipt } = result;
  const name = nameOf(result);
  const who = printable(describeReviewer(receipt));
  if (receipt.outcome === 'overridden') {
    const text = [
      `${WARNING} Override ${name} by ${who}: this content may ship, and is NOT reviewed.`,
    ];
    return { isApproved: true, text: [...text, '  The next review will cover it.'] };
  }
  const isApproved = receipt.outcome === 'approved';
  const open = openFindings(receipt).map((finding) => ({
    ...finding,
    ruling: receipt.earlier.find(({ id }) => id === finding.id)?.reason,
  }));
  const closed = receipt.earlier.filter(({ status }) => status === 'closed').map(({ id }) => id);
  const text = [
    ...wrap(
      `${isApproved ? YES : NO} `,
      `Review ${name} (${who}): ${isApproved ? 'approved' : 'changes needed'}`,
      2,
    ),
    ...indent(
      receipt.findings.length === 1 && receipt.findings[0]?.implied ? '' : receipt.summary,
      2,
    ),
    ...showOpen(open, invoked),
    ...(closed.length > 0 ? [`  Closed: ${printable(closed.join(', '))}`] : []),
    ...labelled('Covered', details?.coverage.join('; '), 2),
    ...receipt.limitations.flatMap((limitation) => labelled('Limitation', limitation, 2)),
    ...notShown(receipt.named),
    ...superseded(result),
    colour.dim(`  Spent: ${describeCost(receipt.tokens, duration(receipt))}`),
  ];
  if (isApproved) return { isApproved, text };
  if (result.isCapped) {
    const cap = `  That is ${receipt.round} refusals in a row, so a person decides.`;
    return { text: [...text, cap], fixes: [dispute(open), ...personDecides(again)] };
  }
  return { text, fixes: [dispute(open), { ...makeFix([again]), label: 'Then' }] };
}

function showOpen(open: readonly Shown[], { cwd, details }: Invoked): string[] {
  const placed = open.map((finding) => {
    const { line = finding.line, source } =
      details?.findings.find(
        ({ id, evidence }) => id === finding.id && evidence === finding.evidence,
      ) ?? {};
    return { ...finding, line, source };
  });
  return renderFindings(placed, details && { root: details.root, cwd });
}

function personDecides(again: string[]): Fix[] {
  const at = again.indexOf('--commit');
  const subject = at < 0 ? [] : again.slice(at, at + 2);
  const override = forPerson(
    shipGateFix('override', ...subject, '--reason', 'The open findings are accepted'),
  );
  const another = makeFix([[...again, '--another-round']], { needsPerson: true });
  return again[1] === 'plan' ? [another] : [override, another];
}

function dryRun({ reviewer, base, round, parts, named }: DryRun): string[] {
  if (reviewer === undefined)
    return [`No model would be called: the approval of ${describeBase(base)} covers this.`];
  const sizes = parts.map(
    ({ prompt }) => `${Buffer.byteLength(prompt).toLocaleString('en')} bytes`,
  );
  return [
    ...parts.flatMap(({ prompt }, index) => [
      colour.bold(`── Prompt ${index + 1} of ${parts.length} ──`),
      ...printableLines(prompt),
      '',
    ]),
    colour.bold('Dry run: nobody was called.'),
    `  Reviewer: ${printable(reviewer)}, round ${round}`,
    `  Base: ${describeBase(base)}`,
    `  Files: ${new Set(parts.flatMap(({ files }) => files)).size}`,
    `  Prompts: ${sizes.join(', ')}`,
    ...notShown(named),
  ];
}

function notShown(named: readonly Named[]): string[] {
  return atMost(10, named, ({ path, why }) => {
    if (why === 'masked') return `  Shown with secrets masked: ${displayPath(path)}`;
    if (why === 'digest') return `  Shown as a digest: ${displayPath(path)}`;
    return `  Named, not shown: ${displayPath(path)} (${why})`;
  });
}

function superseded(result: { superseded: string[] }): string[] {
  return atMost(10, result.superseded, (file) => `  No longer blocks: ${displayPath(file)}`);
}

function dispute(open: readonly { id: string }[]): Fix & { label: string } {
  const fix = shipGateFix('answer', open[0]?.id ?? 'F1', '--reject', 'Why it is no defect');
  return { ...fix, label: 'Fix them, or dispute one' };
}

import { displayPath } from '@ship-gate/core';
import type { Approval, Decision, GateChange, UnderWay } from '@ship-gate/gate';
import type { Base } from '@ship-gate/gate/records';
import { colour, printable } from '../terminal/text.ts';
import { renderFix, runnable } from './fix.ts';
import { shortNames } from './names.ts';
import { describeSteps } from './steps.ts';

const MAX_CHANGES = 20;
const MAX_REASONS = 10;
// Nothing on disk shows this change there.
const MODE_ON_WINDOWS = 'the mode that git add --chmod sets ships too';

/** The decision with each fix as it must be typed in `cwd`. */
export function withRunnableFixes(decision: Decision, cwd: string): Decision {
  const reasons = decision.reasons.map((reason) => ({ ...reason, fix: runnable(reason.fix, cwd) }));
  return { ...decision, reasons };
}

/** `what` names the subject where there is more than one, as in a push. */
export function renderDecision(decision: Decision, what = ''): string[] {
  const { open, reasons, changes, underWay } = decision;
  const subject = what && ` ${printable(what)}`;
  if (open) {
    return [
      `${openMark(decision)} Ship gate open${subject && ` for${subject}`}: ${printable(describeOpen(decision))}`,
    ];
  }
  const [first, ...rest] = reasons;
  const fixes = new Map(reasons.map(({ fix }) => [fix.command, fix]));
  const isReview = fixes.size === 1 && !first?.fix.steps[0]?.includes('ignore');
  const label = first?.code === 'content-changed' && isReview ? 'Review them' : 'Run';
  return [
    `${colour.red('✖')} Ship gate blocked${subject}: ${printable(shortNames(first?.message ?? ''))}`,
    ...renderChanges(changes),
    ...atMost(MAX_REASONS, rest, ({ message }) => `  Also: ${printable(shortNames(message))}`),
    ...(underWay
      ? [`  A review is ${describeUnderWay(underWay)}. Wait for it, and try again.`]
      : []),
    ...[...fixes.values()].flatMap((fix) => renderFix(fix, underWay ? 'If still blocked' : label)),
  ];
}

export function openMark({ openedBy }: Decision): string {
  return openedBy?.kind === 'override' ? colour.yellow('!') : colour.green('✔');
}

/** Why an open gate is open. */
export function describeOpen({ openedBy, steps }: Decision): string {
  const grounds = [openedBy && describe(openedBy), steps && describeSteps(steps)];
  return shortNames(grounds.filter(Boolean).join('; '));
}

export function describeUnderWay({ pid, startedAt }: UnderWay): string {
  const seconds = Math.max(0, Math.round((Date.now() - Date.parse(startedAt)) / 1000));
  const time = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `running (for ${time}, in process ${pid})`;
}

export function renderChanges(changes: readonly GateChange[]): string[] {
  const width = changes
    .slice(0, MAX_CHANGES)
    .reduce((most, { kind }) => Math.max(most, kind.length), 0);
  return atMost(MAX_CHANGES, changes, ({ kind, path, note }) => {
    const why = note ?? (process.platform === 'win32' && kind === 'executable' && MODE_ON_WINDOWS);
    const remark = why ? colour.dim(`  (${why})`) : '';
    return `    ${colour.yellow(kind.padEnd(width))}  ${displayPath(path)}${remark}`;
  });
}

export function atMost<Item>(
  limit: number,
  items: readonly Item[],
  render: (item: Item) => string,
): string[] {
  const more = items.length - limit;
  const rest = more > 0 ? [`    … and ${more} more (--json lists all)`] : [];
  return [...items.slice(0, limit).map(render), ...rest];
}

function describe(approval: Approval): string {
  const { name, kind, by, sameVendor, authorUnknown, since, named, summary } = approval;
  if (kind === 'override') return `overridden by ${by}, NOT reviewed (${summary})`;
  const caveat = `${sameVendor ? ', same vendor as the author' : ''}${authorUnknown ? ', author unknown' : ''}`;
  const how = {
    review: `${by}${caveat}`,
    reuse: `${by ?? 'no model: covered steps lead here'}${caveat}`,
    skip: 'no model: only skipPaths changed since an approval',
    'carry-over': 'no model: an approved change on a newer base',
  }[kind];
  return `review ${name} (${how}) approved ${describeReviewed(since, new Set(named.map(({ path }) => path)).size)}`;
}

function describeReviewed(since: Base, unseen: number): string {
  const but =
    unseen > 0 ? `, with ${unseen} ${unseen === 1 ? 'file' : 'files'} not shown in full` : '';
  if (since.kind === 'commit')
    return `${but ? 'the' : 'all'} changes since ${since.commit.slice(0, 12)}${but}`;
  return since.kind === 'empty' && !but ? 'the whole tree' : `this content${but}`;
}

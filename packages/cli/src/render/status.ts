import { shipGateFix } from '@ship-gate/core';
import type { Decision } from '@ship-gate/gate';
import type { Advice, Status } from '@ship-gate/review';
import type { HookState } from '../setup/check-hook.ts';
import { colour, printable } from '../terminal/text.ts';
import { wrap } from '../terminal/wrap.ts';
import { describeOpen, describeUnderWay, openMark, renderChanges } from './decision.ts';
import { indent, renderHeading, renderRemarks } from './findings.ts';
import { renderFix, runnable } from './fix.ts';
import { NO, WARNING, YES } from './marks.ts';
import { shortNames } from './names.ts';

const LABEL_WIDTH = 14;
const OPENING = 160;

const ADVICE: Record<Advice['kind'], string> = {
  wait: 'wait for the review. You may keep working.',
  decide: 'a person decides, on one more round or an override.',
  answer: 'fix the open findings, or answer one.',
  review: 'get this content approved.',
  commit: 'commit the approved working tree as it is.',
  push: 'push. HEAD may ship.',
  none: 'nothing. This is approved and pushed.',
};

const HOOK: Record<HookState['state'], [sign: string, text: string]> = {
  on: [YES, 'on'],
  mended: [YES, 'on again'],
  off: [NO, 'off'],
  unused: [' ', 'not set up, so pushes are not gated'],
};

export function renderStatus(status: Status, { state }: HookState, cwd: string): string[] {
  const { root, branch, head, workingTree, underWay, findings, rounds, owed, next } = status;
  const isLikeHead = workingTree.isCommitted && head?.decision.open === workingTree.decision.open;
  const lines = [
    colour.bold(branch === undefined ? 'HEAD is detached' : `On branch ${printable(branch)}`),
    ...(head
      ? verdict(`HEAD ${head.commit.slice(0, 7)}`, head.decision)
      : row(' ', 'HEAD', 'no commit yet')),
    ...(isLikeHead
      ? row(mark(workingTree.decision), 'Working tree', 'the same as HEAD')
      : [
          ...verdict('Working tree', workingTree.decision),
          ...renderChanges(workingTree.decision.changes),
        ]),
    ...(underWay ? row(colour.yellow('…'), 'Review', describeUnderWay(underWay)) : []),
    ...row(' ', 'Rounds', `${rounds.left} left before a person decides`),
    ...row(HOOK[state][0], 'Hook', HOOK[state][1]),
    ...owed.flatMap(({ name, by, reason }) =>
      row(WARNING, 'Owed a review', `${name}, by ${by}: ${reason}`),
    ),
  ];
  const open = findings.flatMap((finding) => [
    ...renderHeading(finding, { root, cwd }),
    ...indent(finding.title ? '' : opening(finding.evidence)),
    ...renderRemarks(finding),
  ]);
  const fix = next.kind === 'answer' ? runnable(shipGateFix('log', '--open'), cwd) : next.fix;
  return [
    ...lines,
    ...(open.length > 0 ? ['', colour.bold(`Open findings: ${findings.length}`), ...open] : []),
    '',
    `${colour.bold('Next:')} ${ADVICE[next.kind]}`,
    ...(fix ? renderFix(fix, next.kind === 'answer' ? 'Read them' : 'Run') : []),
  ];
}

function verdict(label: string, decision: Decision): string[] {
  const { open, reasons } = decision;
  const text = open
    ? `may ship: ${describeOpen(decision)}`
    : `blocked: ${reasons.map(({ message }) => message).join('; ')}`;
  return row(mark(decision), label, text);
}

function mark(decision: Decision): string {
  return decision.open ? openMark(decision) : NO;
}

function row(sign: string, label: string, text: string): string[] {
  return wrap(`${sign} ${label.padEnd(LABEL_WIDTH)}`, printable(shortNames(text)), LABEL_WIDTH + 2);
}

/** Stands for the title of a finding that has none. */
function opening(evidence: string): string {
  const [line = ''] = evidence.trim().split(/\n|(?<=\.) /, 1);
  return line.length > OPENING ? `${line.slice(0, OPENING - 1)}…` : line;
}

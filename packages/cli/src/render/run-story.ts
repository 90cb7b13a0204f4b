import { displayPath } from '@ship-gate/core';
import type { RunRound } from '@ship-gate/loop';
import { colour, printable } from '../terminal/text.ts';
import { indent } from './findings.ts';
import {
  calculationOf,
  costOf,
  cutOffOf,
  milestoneOf,
  reviewOf,
  titleOf,
  when,
} from './run-words.ts';

const FILES_NAMED = 10;
const PROSE_LINES = 12;

/** Each round in a few lines. The page and the JSON have the whole texts. */
export function renderStory(rounds: readonly RunRound[]): string[] {
  return rounds.filter(hasStory).flatMap((round) => {
    const { cutOff, review } = round;
    const facts = [
      ...(cutOff ? [cutOffOf(cutOff)] : []),
      ...round.denials.map((denial) => `Denied: ${denial}`),
      ...round.calculations.map(({ id, result }) => calculationOf(id, result)),
      ...changed(round),
      ...round.checks.map(
        ({ command, exitCode }) => `Check ${exitCode === 0 ? 'passed' : 'failed'}: ${command}`,
      ),
      ...round.moved.map(({ id, met }) => `${met ? 'Now met' : 'No longer met'}: ${id}`),
    ];
    const closing = [
      ...(review ? [`${reviewOf(review)} ${review.open.join(', ')}`.trim()] : []),
      ...round.milestones.map((milestone) => `${when(milestone.at)}  ${milestoneOf(milestone)}`),
    ];
    return [
      `  ${colour.bold(titleOf(round))}  ${colour.dim(`${when(round.startedAt)}, ${costOf(round)}`)}`,
      ...said('Task', round.task),
      ...said('Worker', round.report),
      ...facts.map((line) => `    ${printable(line)}`),
      ...said('Supervisor', round.summary),
      ...closing.map((line) => `    ${printable(line)}`),
    ];
  });
}

/** A build has no look at the project before its first prompt. */
export function hasStory({ number, checks, summary, milestones }: RunRound): boolean {
  return number > 0 || checks.length > 0 || summary !== undefined || milestones.length > 0;
}

function said(who: string, text: string | undefined): string[] {
  const lines = indent(text && `${who}: ${text.trim()}`, 4);
  const more = lines.length - PROSE_LINES;
  return more > 1
    ? [...lines.slice(0, PROSE_LINES), colour.dim(`    and ${more} more lines`)]
    : lines;
}

function changed({ changed: paths, moreChanged }: RunRound): string[] {
  if (paths.length === 0) return [];
  const more = Math.max(0, paths.length - FILES_NAMED) + moreChanged;
  const names = paths.slice(0, FILES_NAMED).map(displayPath).join(', ');
  return [`Changed: ${names}${more > 0 ? ` and ${more} more` : ''}`];
}

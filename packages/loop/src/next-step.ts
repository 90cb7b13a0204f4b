import { HOUR } from './clock.ts';
import type { End } from './ledger/entry.ts';
import { type Run, restlessFiles } from './run.ts';
import { nameFiles } from './words.ts';

const MAX_ATTEMPTS = 2;

export type Step =
  | { kind: 'wait'; until: number }
  | { kind: 'recover' | 'calculate' | 'work' | 'prove' }
  | { kind: 'review'; by: 'supervisor' | 'reviewer' }
  | EndStep;

export type EndStep = { kind: 'end' } & Pick<End, 'outcome' | 'code' | 'message'>;

/** What a run that has not ended does next. It reads nothing but its arguments. */
export function nextStep(run: Run, now: number): Step {
  const { stage, settings, assessment } = run;
  if (run.pending) return { kind: 'recover' };
  if (run.requested.length > 0) return outOfHours(run, now) ?? { kind: 'calculate' };
  const until = dueAt(run);
  if (now < until) return { kind: 'wait', until };
  if (run.unusable.length >= MAX_ATTEMPTS) {
    return blocked(
      'unusable-answer',
      `Two answers in a row could not be used.\n${run.unusable.at(-1)}`,
    );
  }

  if (stage === 'unproven') {
    if (!settings.supervisor && run.round === 0) return { kind: 'work' };
    const restless = restlessFiles(run);
    if (restless && !spentLimit(run, now)) {
      // The worker may have left a server running, so it is asked to end that before a person is.
      return settings.supervisor && !promptLimit(run)
        ? { kind: 'work' }
        : filesChanging(run, restless);
    }
    // Work that is done gets its review, whatever has run out.
    return (run.isReviewed && spentLimit(run, now)) || { kind: 'prove' };
  }
  if (stage === 'proven' && settings.supervisor) return { kind: 'review', by: 'supervisor' };
  if (assessment?.needsPerson) {
    return blocked('needs-person', `The supervisor needs a person:\n${assessment.needsPerson}`);
  }
  // With no supervisor to weigh a note, the builder must get it.
  const owesNote = run.hasNewNote && !settings.supervisor;
  if (hasEvidence(run) && !owesNote) {
    if (stage !== 'inspected') return { kind: 'review', by: 'reviewer' };
    if (run.inspection?.approved) {
      const message = `Review ${run.inspection.name} approved the work, and the ship gate is open.`;
      return { kind: 'end', outcome: 'passed', code: 'passed', message };
    }
  }
  return spentLimit(run, now) ?? promptLimit(run) ?? { kind: 'work' };
}

function deadline({ start, settings }: Run): number {
  return start.at + (settings.limits.hours ?? Number.POSITIVE_INFINITY) * HOUR;
}

/** Whether a build's working tree is still as the builder found it. */
export function isUntouched({ settings, start, proof }: Run): boolean {
  return settings.plan !== undefined && proof?.content.fingerprint === start.fingerprint;
}

function hasEvidence(run: Run): boolean {
  const { settings, proof, assessment } = run;
  const isMet = ({ id }: { id: string }): boolean =>
    assessment?.criteria.find((ruled) => ruled.id === id)?.status === 'met';
  return (
    proof?.moved.length === 0 &&
    proof.checks.every(({ exitCode }) => exitCode === 0) &&
    settings.criteria.every(isMet) &&
    !assessment?.blocking.length &&
    !isUntouched(run)
  );
}

function dueAt(run: Run): number {
  if (!run.pause) return Number.NEGATIVE_INFINITY;
  const { since } = run.pause;
  const due = since + run.settings.every;
  return since < deadline(run) ? Math.min(due, deadline(run)) : due;
}

/**
 * The limits on hours and tokens. Unlike those on rounds and stalls, they also stop a second
 * review.
 */
function spentLimit(run: Run, now: number): Step | undefined {
  const { tokens = Number.POSITIVE_INFINITY } = run.settings.limits;
  const isSpent = run.tokens.input + run.tokens.output >= tokens;
  const message = `The limit on tokens (${tokens.toLocaleString('en')}) is reached.`;
  return outOfHours(run, now) ?? (isSpent ? exhausted('tokens', message) : undefined);
}

export function outOfHours(run: Run, now: number): EndStep | undefined {
  if (now < deadline(run)) return undefined;
  return exhausted('hours', `The limit on hours (${run.settings.limits.hours}) is reached.`);
}

function promptLimit({ settings, round, stalls, hasNewNote }: Run): Step | undefined {
  const { limits } = settings;
  if (round >= limits.rounds)
    return exhausted('rounds', `The limit on rounds (${limits.rounds}) is reached.`);
  // After a person's note, the worker gets one more prompt even if the stalls are used up.
  if (limits.stalls === undefined || stalls < limits.stalls || hasNewNote) return undefined;
  return exhausted(
    'stalls',
    `The limit on reviews with no progress (${limits.stalls}) is reached.`,
  );
}

function filesChanging({ settings }: Run, files: readonly string[]): Step {
  // A watched file counts even if git ignores it, and `start` froze the run file.
  const orElse =
    settings.watch.length > 0
      ? 'start a new run with a busy command that waits for it, or with them out of watch and ignored by git'
      : 'have git ignore them';
  const lines = [
    `Files keep changing while nobody is asked to change them. End whatever writes them, or ${orElse}.`,
    ...nameFiles(files),
  ];
  return blocked('files-changing', lines.join('\n'));
}

function exhausted(code: string, message: string): EndStep {
  return { kind: 'end', outcome: 'exhausted', code, message };
}

function blocked(code: string, message: string): Step {
  return { kind: 'end', outcome: 'blocked', code, message };
}

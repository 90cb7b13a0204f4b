import { type Fix, makeFix } from '@ship-gate/core';
import { split } from 'shlex';
import { isSameContent } from './content.ts';
import { byHandFix, resumeFix } from './ends.ts';
import type { Assessment, Calculated, End, LedgerEntry } from './ledger/entry.ts';
import { appendEntry, readLedger } from './ledger/ledger.ts';
import { hasFailedCheck, isCarryingOn, isUnfinished, type Run } from './run.ts';

// A person clears these blocks by changing something, so the checks and the review are done again.
const REVIEW_AGAIN = ['needs-person', 'gate-shut'];

/** The run in a ledger, and the way to add to both. `hear` follows the reading, entry by entry. */
export function loadRun(
  file: string,
  hear?: (entry: LedgerEntry, run: Run) => void,
): { run: Run; append: (entry: LedgerEntry) => void } {
  const { state: run, tip } = readLedger(
    file,
    (start) => {
      const begun = begin(start);
      hear?.(start, begun);
      return begun;
    },
    (state, entry) => {
      apply(state, entry);
      hear?.(entry, state);
    },
  );
  function append(entry: LedgerEntry): void {
    appendEntry(file, tip, entry);
    apply(run, entry);
  }
  return { run, append };
}

export function begin(start: Run['start']): Run {
  const { settings, config, at, head, branch } = start;
  return {
    start,
    settings,
    lastAt: at,
    checkout: { head, branch },
    config,
    round: 0,
    tokens: { input: 0, output: 0 },
    thread: settings.thread,
    stage: 'unproven',
    isReviewed: false,
    findings: new Map(),
    achieved: { criteria: new Set(), claims: new Set() },
    stalls: 0,
    drifts: [],
    unusable: [],
    requested: [],
    calculations: [],
    notes: [],
    hasNewNote: false,
  };
}

/**
 * Moves `run` on by one entry. It keeps the entry itself, since copies would slow a long ledger.
 */
export function apply(run: Run, entry: LedgerEntry): void {
  run.lastAt = entry.at;
  if ('tokens' in entry && entry.tokens) {
    run.tokens.input += entry.tokens.input;
    run.tokens.output += entry.tokens.output;
  }
  switch (entry.type) {
    case 'prompt':
      run.pending = entry;
      run.round++;
      break;
    case 'launch':
      if (run.pending) run.pending.isLaunched = true;
      break;
    case 'undelivered':
      run.pending = undefined;
      run.round--;
      break;
    case 'reply':
    case 'cut-off':
      applyTurn(run, entry);
      break;
    case 'calculation': {
      const { type, ...started } = entry;
      run.requested = run.requested.filter(({ id }) => id !== entry.id);
      run.calculations.push({ ...started, round: run.round });
      break;
    }
    case 'calculated':
      addResult(run, entry);
      run.stage = 'unproven';
      break;
    case 'proof':
      run.proof = entry;
      run.stage = 'proven';
      break;
    case 'assessment':
      applyAssessment(run, entry);
      break;
    case 'inspection':
      run.inspection = entry;
      markReviewed(run, 'inspected');
      break;
    case 'unusable':
      run.unusable.push(entry.why);
      break;
    case 'drift':
      run.stage = 'unproven';
      if (run.drifts.push(entry.files) > 1) run.pause = { since: entry.at, why: 'pace' };
      break;
    case 'pause':
      run.pause = { since: entry.at, why: entry.why };
      break;
    case 'end':
      run.end = { ...entry, fixes: fixesOf(run, entry) };
      break;
    case 'notice':
      if (run.end) run.end.notice = entry;
      break;
    case 'note':
      applyNote(run, entry);
      break;
    case 'extension':
      run.settings = { ...run.settings, limits: { ...run.settings.limits, ...entry.limits } };
      run.stalls = 0;
      if (run.end?.outcome === 'exhausted') run.end = run.pause = undefined;
      break;
    case 'resume':
      applyResume(run, entry);
      break;
  }
}

export function addResult(
  run: Run,
  { number, exitCode, output, at }: Calculated & { at: number },
): void {
  const calculation = run.calculations[number - 1];
  if (calculation) calculation.result = { exitCode, output, at };
}

function applyTurn(run: Run, turn: NonNullable<Run['turn']>): void {
  run.turn = turn;
  run.thread = turn.thread ?? run.thread;
  run.pending = undefined;
  run.isReviewed = false;
  run.drifts = [];
  if (isUnfinished(run)) {
    run.round--;
    return;
  }
  run.requested = (turn.type === 'reply' && turn.starts) || [];
  run.hasNewNote = false;
  run.stage = 'unproven';
  run.pause = run.assessedAt === undefined ? undefined : { since: run.assessedAt, why: 'pace' };
}

function applyAssessment(run: Run, entry: Assessment & { at: number }): void {
  if (!run.proof) return;
  const { content, found } = run.proof;
  const { criteria, claims } = run.achieved;
  const metBefore = criteria.size;
  for (const { id, status } of entry.criteria)
    if (status === 'met' && !hasFailedCheck(run, id)) criteria.add(id);
  for (const { id, status } of entry.claims) if (status === 'verified') claims.add(id);
  for (const finding of entry.findings) run.findings.set(finding.id, finding);

  const before = run.assessment?.content;
  // What the checks themselves write is no progress.
  const isSame =
    before && (isSameContent(before, content) || (found && isSameContent(before, found)));
  if (!isSame || criteria.size > metBefore) run.stalls = 0;
  // After a note, the supervisor looks at the same turn again. That turn counts only once.
  else if (!run.isReviewed) run.stalls++;
  run.assessment = Object.assign(entry, { content });
  run.assessedAt = entry.at;
  markReviewed(run, 'assessed');
}

function markReviewed(run: Run, stage: Run['stage']): void {
  run.stage = stage;
  run.isReviewed = true;
  run.unusable = [];
}

function applyNote(run: Run, { id, text, at }: Run['notes'][number]): void {
  run.notes.push({ id, text, at });
  run.hasNewNote = true;
  run.pause = undefined;
  // The step that the supervisor set does not know of the note.
  if (!isCarryingOn(run)) run.stage = 'unproven';
}

function applyResume(run: Run, entry: Extract<LedgerEntry, { type: 'resume' }>): void {
  const { config, note, arrived, newThread, checkout, at } = entry;
  const isNews = checkout || config || REVIEW_AGAIN.includes(run.end?.code ?? '');
  if (isNews && !isCarryingOn(run)) run.stage = 'unproven';
  if (note) applyNote(run, { text: note, at });
  if (run.pending) run.pending.arrived = arrived;
  if (newThread) run.thread = undefined;
  run.checkout = checkout ?? run.checkout;
  run.config = config ?? run.config;
  run.end = run.pause = undefined;
  run.unusable = [];
  run.drifts = [];
}

/** Two fixes that 0.1.0 stored are not safe to run unread, so today's take their place. */
function fixesOf(run: Run, { outcome, code, fixes }: End): Fix[] {
  if (outcome === 'exhausted') return fixes.map(({ needsPerson }) => byHandFix(needsPerson));
  if (code === 'head-moved' && fixes.length > 1) return [resumeFix(run, '--accept-head')];
  return fixes.map(withSteps);
}

/** A ledger of 0.1.0 holds a fix only as a line, such as `a && b` or `(cd FOLDER && a && b)`. */
function withSteps(fix: Fix): Fix {
  if (fix.steps) return fix;
  const steps: string[][] = [[]];
  for (const word of split(fix.command.replace(/^\((cd .*)\)$/s, '$1'))) {
    if (word === '&&') steps.push([]);
    else steps.at(-1)?.push(word);
  }
  return makeFix(steps, fix);
}

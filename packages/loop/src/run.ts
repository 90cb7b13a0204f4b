import type { Finding, Ruling } from '@ship-gate/gate';
import { isSameContent } from './content.ts';
import type {
  Assessment,
  Content,
  Delivery,
  End,
  Entry,
  Inspection,
  Prompt,
  Proof,
} from './ledger/entry.ts';
import type { Ledger } from './ledger/ledger.ts';
import type { Settings } from './settings.ts';

/** Where a run stands. All of it is derived from the ledger. */
export interface Run {
  start: Ledger['start'];
  settings: Settings;
  /** The hash of the config that the run accepts. */
  config: string;
  /** The prompts that count against the limit. */
  round: number;
  tokens: { input: number; output: number };
  thread?: string;
  /** A prompt whose fate is not on the ledger yet. */
  pending?: Prompt & { isLaunched?: true; arrived?: boolean };
  /** How the worker's last turn ended. */
  turn?: Exclude<Delivery, { type: 'undelivered' }>;
  /** How far the present content has got. What is on record for a later stage is history. */
  stage: 'unproven' | 'proven' | 'assessed' | 'inspected';
  proof?: Proof;
  assessment?: Assessment & { content: Content };
  inspection?: Inspection;
  /** Whether a review has followed the worker's last turn. */
  isReviewed: boolean;
  /** The supervisor's findings, closed ones included. */
  findings: Map<string, Ruling>;
  /** The ids of the criteria that were met, and of the claims that were verified, at any time. */
  achieved: { criteria: Set<string>; claims: Set<string> };
  /** Reviews in a row with no progress. */
  stalls: number;
  /** How often files changed by themselves since the worker's last turn. */
  drifts: number;
  /** Why the last answers could not be used. */
  unusable: string[];
  /** The run waits for `every`, from this time. */
  pause?: { since: number; why: 'pace' | 'busy' | 'quota' };
  assessedAt?: number;
  notes: string[];
  end?: End & { at: number; notice?: { exitCode: number | undefined } };
}

// A turn that the vendor cut short costs no round.
const NOT_THE_WORKER = ['agent-quota', 'agent-login'];
// What a person does about these changes the evidence.
const REVIEW_AGAIN = ['needs-person', 'gate-shut'];

export function deriveRun({ start, entries }: Pick<Ledger, 'start' | 'entries'>): Run {
  const { settings, config } = start;
  const run: Run = {
    start,
    settings,
    config,
    round: 0,
    tokens: { input: 0, output: 0 },
    thread: settings.thread,
    stage: 'unproven',
    isReviewed: false,
    findings: new Map(),
    achieved: { criteria: new Set(), claims: new Set() },
    stalls: 0,
    drifts: 0,
    unusable: [],
    notes: [],
  };
  for (const entry of entries) apply(run, entry);
  return run;
}

/** Moves `run` on by one entry. */
export function apply(run: Run, entry: Entry): void {
  if ('tokens' in entry && entry.tokens) {
    run.tokens.input += entry.tokens.input;
    run.tokens.output += entry.tokens.output;
  }
  switch (entry.type) {
    case 'prompt':
      run.pending = { ...entry };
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
      if (++run.drifts > 1) run.pause = { since: entry.at, why: 'pace' };
      break;
    case 'pause':
      run.pause = { since: entry.at, why: entry.why };
      break;
    case 'end':
      run.end = { ...entry };
      break;
    case 'notice':
      if (run.end) run.end.notice = entry;
      break;
    case 'resume':
      applyResume(run, entry);
      break;
  }
}

/** Whether the worker's last turn was cut off, and is to be carried on as the same round. */
export function isUnfinished({ turn, settings }: Run): boolean {
  return turn?.type === 'cut-off' && (!settings.supervisor || NOT_THE_WORKER.includes(turn.cause));
}

/** The supervisor's and the reviewer's. */
export function openFindings({ assessment, inspection }: Run): Finding[] {
  const supervised = (assessment?.findings ?? []).flatMap(({ status, reason, ...finding }) =>
    status === 'open' ? [finding] : [],
  );
  return [...supervised, ...(inspection?.open ?? [])];
}

function applyTurn(run: Run, turn: NonNullable<Run['turn']>): void {
  run.turn = turn;
  run.thread = turn.thread ?? run.thread;
  run.pending = undefined;
  run.isReviewed = false;
  run.drifts = 0;
  if (isUnfinished(run)) {
    run.round--;
    return;
  }
  run.stage = 'unproven';
  run.pause = run.assessedAt === undefined ? undefined : { since: run.assessedAt, why: 'pace' };
}

function applyAssessment(run: Run, entry: Assessment & { at: number }): void {
  if (!run.proof) return;
  const { content } = run.proof;
  const { criteria, claims } = run.achieved;
  const metBefore = criteria.size;
  for (const { id, status } of entry.criteria)
    if (status === 'met' && !hasFailedCheck(run, id)) criteria.add(id);
  for (const { id, status } of entry.claims) if (status === 'verified') claims.add(id);
  for (const finding of entry.findings) run.findings.set(finding.id, finding);

  const isSame = run.assessment && isSameContent(run.assessment.content, content);
  run.stalls = isSame && criteria.size === metBefore ? run.stalls + 1 : 0;
  run.assessment = { ...entry, content };
  run.assessedAt = entry.at;
  markReviewed(run, 'assessed');
}

/** A criterion whose check fails is not met, whatever the supervisor says. */
export function hasFailedCheck({ proof }: Run, id: string): boolean {
  return (
    proof?.checks.some(({ criterion, exitCode }) => criterion === id && exitCode !== 0) ?? false
  );
}

function markReviewed(run: Run, stage: Run['stage']): void {
  run.stage = stage;
  run.isReviewed = true;
  run.unusable = [];
}

function applyResume(run: Run, entry: Extract<Entry, { type: 'resume' }>): void {
  const { config, note, arrived, newThread } = entry;
  const isNews = note || config || REVIEW_AGAIN.includes(run.end?.code ?? '');
  if (isNews && !isCarryingOn(run)) run.stage = 'unproven';
  if (note) run.notes.push(note);
  if (run.pending) run.pending.arrived = arrived;
  if (newThread) run.thread = undefined;
  run.config = config ?? run.config;
  run.end = run.pause = undefined;
  run.unusable = [];
  run.drifts = 0;
}

/** With no supervisor to look at half-done work, the worker finishes it before anything is judged. */
export function isCarryingOn(run: Run): boolean {
  return !run.settings.supervisor && (run.pending !== undefined || isUnfinished(run));
}

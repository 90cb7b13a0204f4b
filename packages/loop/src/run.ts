import type { Finding, Ruling } from '@ship-gate/gate/records';
import type {
  Assessment,
  Calculated,
  Content,
  Delivery,
  End,
  Head,
  Inspection,
  LedgerEntry,
  Prompt,
  Proof,
  Start,
} from './ledger/entry.ts';
import type { Calculation, Settings } from './settings.ts';

// A turn that the vendor cut short costs no round.
const NOT_THE_WORKER = ['agent-quota', 'agent-overloaded', 'agent-login'];
const MAX_DRIFTS = 3;

export interface StartedCalculation extends Calculation {
  /** Its place among the run's calculations, from 1. */
  number: number;
  round: number;
  at: number;
  result?: Pick<Calculated, 'exitCode' | 'output'> & { at: number };
}

/** Where a run stands. All of it is derived from the ledger. */
export interface Run {
  start: Start & LedgerEntry;
  /** As they were frozen, but for the limits that a person has extended. */
  settings: Settings;
  /** The time of the last entry. */
  lastAt: number;
  /** What a build accepts as checked out. */
  checkout: Head;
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
  /** The files that changed by themselves, each time since the worker's last turn. */
  drifts: string[][];
  /** Why the last answers could not be used. */
  unusable: string[];
  /** The run waits for `every`, from this time. */
  pause?: { since: number; why: 'pace' | 'busy' | 'quota' };
  assessedAt?: number;
  /** The calculations that the worker's last turn asked for, and that have not started. */
  requested: Calculation[];
  calculations: StartedCalculation[];
  notes: { id?: string; text: string; at: number }[];
  /** Whether a person has left a note since the worker's last turn. */
  hasNewNote: boolean;
  end?: End & { at: number; notice?: { exitCode: number | undefined } };
}

/** Whether the worker's last turn was cut off, and is to be carried on as the same round. */
export function isUnfinished({ turn, settings }: Run): boolean {
  return turn?.type === 'cut-off' && (!settings.supervisor || NOT_THE_WORKER.includes(turn.cause));
}

export function openRulings(rulings: Iterable<Ruling> = []): Ruling[] {
  return [...rulings].filter(({ status }) => status === 'open');
}

/** The supervisor's and the reviewer's. */
export function openFindings({ assessment, inspection }: Run): Finding[] {
  const supervised = openRulings(assessment?.findings).map(({ status, reason, ...rest }) => rest);
  return [...supervised, ...(inspection?.open ?? [])];
}

/** With no supervisor to look at half-done work, the worker finishes it before anything is judged. */
export function isCarryingOn(run: Run): boolean {
  return !run.settings.supervisor && (run.pending !== undefined || isUnfinished(run));
}

/** A criterion whose check fails is not met, whatever the supervisor says. */
export function hasFailedCheck({ proof }: Run, id: string): boolean {
  return (
    proof?.checks.some(({ criterion, exitCode }) => criterion === id && exitCode !== 0) ?? false
  );
}

/** The files that change so often that no review holds. Undefined before the third time. */
export function restlessFiles({ drifts }: Run): string[] | undefined {
  return drifts.length < MAX_DRIFTS ? undefined : [...new Set(drifts.flat())];
}

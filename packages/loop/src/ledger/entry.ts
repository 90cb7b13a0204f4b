import type { Fix } from '@ship-gate/core';
import type { Finding, Ruling } from '@ship-gate/gate/records';
import type { CheckResult, Reply } from '@ship-gate/review';
import type { NewLimits } from '../limits.ts';
import type { Calculation, Settings } from '../settings.ts';

export const LEDGER_VERSION = 1;

/** The code and the watched results at one moment. */
export interface Content {
  fingerprint: string;
  /** The SHA-256 of each watched file, by path. */
  results: Record<string, string>;
}

/** What is checked out. A new repository has no commit, and a detached HEAD no branch. */
export interface Head {
  head?: string;
  branch?: string;
}

export interface Start extends Head {
  type: 'start';
  version: number;
  settings: Settings;
  fingerprint: string;
  /** The hash of the config, which names the agents and so must not change unseen. */
  config: string;
  /** The last answer in an adopted conversation. */
  adopted?: string;
}

/** Written before the prompt is sent. */
export interface Prompt {
  type: 'prompt';
  round: number;
  marker: string;
  text: string;
  /** The name of the job's folder. */
  job: string;
}

/**
 * What became of the last prompt. `starts` are the calculations that the worker asked for. `cause`
 * is an error's code, or `interrupted`.
 */
export type Delivery =
  | ({ type: 'reply'; starts?: Calculation[] } & Reply)
  | { type: 'cut-off'; thread?: string; cause: string }
  | { type: 'undelivered' };

export interface Check extends CheckResult {
  /** A criterion's id. Missing for a proof of the whole. */
  criterion?: string;
}

export interface Proof {
  type: 'proof';
  content: Content;
  /** The content before the checks, where they changed it. */
  found?: Content;
  checks: Check[];
  /** The files that changed while the checks ran. With any, the checks prove nothing. */
  moved: string[];
  /** The first of the files that differ from the proof before, and how many more do. */
  changed?: string[];
  moreChanged?: number;
}

/** How a calculation ended. */
export interface Calculated {
  type: 'calculated';
  id: string;
  number: number;
  /** Missing where it was killed, or the machine was restarted. */
  exitCode?: number;
  /** The end of what it printed. */
  output: string;
}

/** Something that the worker says is so. Its id and text never change. */
export interface Claim {
  id: string;
  text: string;
  status: 'verified' | 'unverified' | 'refuted';
  evidence: string;
}

/** Files changed by themselves, after the last proof. */
export interface Drift {
  type: 'drift';
  content: Content;
  files: string[];
}

/** The supervisor's review of the last proof's content. */
export interface Assessment {
  type: 'assessment';
  summary: string;
  criteria: { id: string; status: 'met' | 'unmet'; evidence: string }[];
  /** Every claim so far. */
  claims: Claim[];
  /** The findings that were open, and the new ones. */
  findings: Ruling[];
  /** The ids of the open findings that prevent success. */
  blocking: string[];
  next: string;
  /** What only a person can settle. */
  needsPerson?: string;
  model?: string;
  tokens?: Reply['tokens'];
}

/** A round of the ship gate. */
export interface Inspection {
  type: 'inspection';
  name: string;
  approved: boolean;
  open: Finding[];
  limitations: string[];
  tokens?: Reply['tokens'];
}

export interface End {
  type: 'end';
  outcome: 'passed' | 'exhausted' | 'blocked' | 'stopped';
  /** Stable and kebab-case: the limit that was reached, or what blocks. */
  code: string;
  message: string;
  /** The commands that take the run further. */
  fixes: Fix[];
}

/** What a person said on resuming a run. */
export interface Resumption {
  /** Whether the last prompt reached the worker. */
  arrived?: boolean;
  /** Leave the worker's conversation, and start another. */
  newThread?: boolean;
  /** Words for the supervisor and the worker. Only 0.1.0 keeps them in the `resume` entry. */
  note?: string;
}

/** Something that happened in a run. */
export type Event =
  | Start
  | Prompt
  | { type: 'launch'; pid: number }
  | Delivery
  | ({ type: 'calculation'; number: number } & Calculation)
  | Calculated
  | Proof
  | Assessment
  | Inspection
  | { type: 'unusable'; why: string; tokens?: Reply['tokens'] }
  | Drift
  | { type: 'pause'; why: 'busy' | 'quota' }
  | End
  | { type: 'notice'; exitCode: number | undefined }
  | { type: 'note'; id: string; text: string }
  | { type: 'extension'; limits: NewLimits; by: string }
  | ({ type: 'resume'; config?: string; checkout?: Head } & Resumption);

/** One line of a ledger. `at` is in milliseconds since 1970. */
export type LedgerEntry = Event & { at: number };

import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from '@ship-gate/core';
import type { LedgerEntry } from './ledger/entry.ts';

/** The time that a run's pace and limits go by, in milliseconds. Deadlines of processes are real. */
export interface Clock {
  now: () => number;
  sleep: (milliseconds: number) => Promise<void>;
}

/** What every call on a run takes. */
export interface RunOptions extends Options {
  /** Default: the system's. */
  clock?: Clock;
  /** Called with each entry once it is on the ledger, and with the path of the run's log file. */
  onEntry?: (entry: LedgerEntry, log: string) => void;
}

export const HOUR = 3_600_000;

export const systemClock: Clock = { now: Date.now, sleep };

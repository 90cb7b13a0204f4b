import type { ModelChoice } from '@ship-gate/review';
import { HOUR } from './clock.ts';

export const BUILD_TIMEOUT = HOUR;

/** An agent by its name in the config, with what this run chose for it. */
export interface Role extends ModelChoice {
  agent: string;
}

export interface Criterion {
  id: string;
  description: string;
  /** A shell command that exits 0 if the criterion holds. */
  check?: string;
}

/** A command that the worker may ask for, and that outlives its turn. */
export interface Calculation {
  id: string;
  command: string;
}

/** A missing limit is no limit. */
export interface Limits {
  rounds: number;
  hours?: number;
  stalls?: number;
  tokens?: number;
}

/** The file that is a build's goal. */
export interface FrozenPlan {
  path: string;
  sha256: string;
  /** The round that approved it. Missing for an unreviewed plan. */
  approval?: string;
}

/** All that the first entry of a ledger freezes. Times are in milliseconds. */
export interface Settings {
  goal: string;
  /** Makes the run a build: this file and HEAD must stay as they are. */
  plan?: FrozenPlan;
  criteria: Criterion[];
  /** A shell command that must pass, beside the criteria's checks and the config's proof. */
  proof?: string;
  worker: Role;
  /** Rules on the evidence and writes each prompt. Without one, failures are the next prompt. */
  supervisor?: Role;
  /** Runs the round that opens the ship gate. */
  reviewer: Role;
  limits: Limits;
  every: number;
  /** For one turn of the worker. */
  timeout: number;
  /** The worker's conversation, if the run adopts one. */
  thread?: string;
  watch: string[];
  calculations?: Calculation[];
  busy?: string;
  notify?: string;
}

/** The commands that must pass: the criteria's checks, the run's proof, and the config's. */
export function checksOf(
  { criteria, proof }: Settings,
  configProof?: string,
): { criterion?: string; command: string }[] {
  return [
    ...criteria.flatMap(({ id, check }) => (check ? { criterion: id, command: check } : [])),
    ...[...new Set([proof, configProof])].flatMap((command) => (command ? { command } : [])),
  ];
}

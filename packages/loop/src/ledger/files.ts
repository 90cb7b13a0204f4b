import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Repository, ShipGateError, shipGateFix } from '@ship-gate/core';
import { privateFolder } from '@ship-gate/gate/files';

/** Where one run keeps its things. */
export interface RunFiles {
  /** Runs count from 1 in each worktree. */
  number: number;
  ledger: string;
  /** One line for each step, for people. */
  log: string;
  /** The folder in which notes wait for the next step. */
  notes: string;
  calculations: string;
  /** A build's copy of its plan. */
  plan: string;
  /** The files that the last proof covered, to name those that change after it. */
  snapshot: string;
  /** While this exists, whoever holds the lock is asked to stop. */
  stop: string;
}

/** The one lock on all runs of a worktree. */
export function lockFolder(repository: Repository): string {
  return join(runsFolder(repository), 'lock');
}

/** Where each process that is taking runs to their end has a claim, also while it waits. */
export function runnersFolder(repository: Repository): string {
  return join(runsFolder(repository), 'runners');
}

/** The worktree's runs, oldest first. */
export function allRuns(repository: Repository): RunFiles[] {
  return Array.from({ length: lastNumber(repository) }, (_, index) =>
    runFiles(repository, index + 1),
  ).filter(({ ledger }) => existsSync(ledger));
}

/** The worktree's latest run, unless there is none or its ledger was set aside. */
export function findRun(repository: Repository): RunFiles | undefined {
  const files = runFiles(repository, lastNumber(repository));
  return existsSync(files.ledger) ? files : undefined;
}

export function requireRun(repository: Repository): RunFiles {
  const files = findRun(repository);
  if (files) return files;
  throw new ShipGateError('no-run', 'No run has been started in this working tree.', {
    fix: shipGateFix('supervise', 'start', '--help'),
  });
}

export function requireNumbered(repository: Repository, number: number): RunFiles {
  const files = runFiles(repository, number);
  if (existsSync(files.ledger)) return files;
  throw new ShipGateError('no-run', `This working tree has no run ${number}.`, {
    fix: shipGateFix('supervise', 'list'),
  });
}

export function calculationFiles(
  { calculations }: RunFiles,
  number: number,
): Record<'claims' | 'output' | 'exit', string> {
  const stem = join(calculations, String(number));
  return { claims: stem, output: `${stem}.log`, exit: `${stem}.exit` };
}

export function nextRun(repository: Repository): RunFiles {
  return runFiles(repository, lastNumber(repository) + 1);
}

/** Where a build keeps a changed plan, before the frozen one is put back. */
export function editedPlan({ plan }: RunFiles, sha256: string): string {
  return `${plan}-${sha256.slice(0, 12)}`;
}

function runFiles(repository: Repository, number: number): RunFiles {
  const stem = join(runsFolder(repository), String(number));
  return {
    number,
    ledger: `${stem}.jsonl`,
    log: `${stem}.log`,
    notes: `${stem}.notes`,
    calculations: `${stem}.calculations`,
    plan: `${stem}.plan`,
    snapshot: `${stem}.snapshot`,
    stop: `${stem}.stop`,
  };
}

function lastNumber(repository: Repository): number {
  const folder = runsFolder(repository);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const ledgers = names.map((name) => /^(\d+)\.jsonl(\.set-aside|\.tip)?$/.exec(name)?.[1] ?? 0);
  return Math.max(0, ...ledgers.map(Number));
}

function runsFolder(repository: Repository): string {
  return privateFolder(repository, 'runs', relative(repository.commonDir, repository.gitDir));
}

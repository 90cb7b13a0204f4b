import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, openRepository, type Repository } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import { type AgentSpec, findAgent, runCheck, type ShellResult, withLock } from '@ship-gate/review';
import { type Clock, type RunOptions, systemClock } from './clock.ts';
import type { Event } from './ledger/entry.ts';
import { lockFolder, type RunFiles, requireRun } from './ledger/files.ts';
import { loadRun } from './load-run.ts';
import type { Run } from './run.ts';
import type { Role } from './settings.ts';

// Long enough for an agent that was told to end, and then killed, to be gone.
const PATIENCE_MS = 10_000;
const RETRY_MS = 100;

/** The latest run, in the hands of the one process that may move it on. */
export interface RunSession {
  repository: Repository;
  clock: Clock;
  files: RunFiles;
  /** Always up to date with the ledger. */
  run: Run;
  record: (event: Event) => void;
  /** Keeps the lock held while this child lives, even if we die. */
  share: (pid: number) => void;
}

/** A session that is about to take a step, by a config that the run accepts. */
export interface Workplace extends RunSession {
  config: Config;
}

/** Runs `work` under the lock, or throws `busy`. */
export async function withSession<Value>(
  options: RunOptions,
  work: (session: RunSession) => Promise<Value>,
): Promise<Value> {
  const repository = await openRepository(options);
  const { clock = systemClock, onEntry } = options;
  requireRun(repository);
  return withLock(lockFolder(repository), 'run', (share) => {
    const files = requireRun(repository);
    const { run, append } = loadRun(files.ledger);
    function record(event: Event): void {
      const entry = { at: clock.now(), ...event };
      append(entry);
      onEntry?.(entry, files.log);
    }
    return work({ repository, clock, files, run, record, share });
  });
}

/** Tries again for a few seconds while the lock is held. */
export async function patiently<Value>(attempt: () => Promise<Value>): Promise<Value> {
  const until = performance.now() + PATIENCE_MS;
  while (true) {
    try {
      return await attempt();
    } catch (error) {
      if (!hasCode(error, 'busy') || performance.now() > until) throw error;
      await sleep(RETRY_MS);
    }
  }
}

export function agentFor(config: Config, role: Role): AgentSpec {
  return findAgent(config, role.agent, role);
}

/** Runs a command line from the run's settings. */
export function shell(
  { repository, share }: RunSession,
  command: string,
  options: { timeoutMs: number; env?: NodeJS.ProcessEnv },
): Promise<ShellResult> {
  return runCheck(repository, command, { ...options, onStart: share });
}

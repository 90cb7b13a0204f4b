import { type Fix, hasCode, openRepository, type Repository } from '@ship-gate/core';
import type { Finding } from '@ship-gate/gate/records';
import { lockHolders } from '@ship-gate/review';
import { liveCalculations, newResults } from './calculations.ts';
import { type RunOptions, systemClock } from './clock.ts';
import { isSameContent, readContent } from './content.ts';
import { byHandFix, carryOnFix, resumeFix } from './ends.ts';
import type { Claim, End, Proof } from './ledger/entry.ts';
import {
  allRuns,
  findRun,
  lockFolder,
  requireNumbered,
  requireRun,
  runnersFolder,
} from './ledger/files.ts';
import { extendFix, usedBy } from './limits.ts';
import { addResult, loadRun } from './load-run.ts';
import { nextStep, type Step } from './next-step.ts';
import { queuedNotes } from './notes.ts';
import { nextPrompt } from './prompts/worker.ts';
import { hasFailedCheck, openFindings, type Run } from './run.ts';
import type { RunSession } from './session.ts';
import type { Criterion, Limits, Settings } from './settings.ts';
import { createStory, type RunRound } from './story.ts';

/** Where a run stands, for people and programs. */
export interface Standing {
  /** Runs count from 1 in each worktree. */
  number: number;
  /** `outdated` is `passed`, with files changed since. A tick does not look for that. */
  state: 'active' | 'outdated' | End['outcome'];
  end?: Pick<End, 'code' | 'message'>;
  /** While the run is active. */
  next?: Step;
  /** What a `wait` is for. */
  waitingFor?: 'pace' | 'busy' | 'quota';
  /** The process that is taking a step now. */
  heldBy?: number;
  /** The commands that take it further. */
  fixes: Fix[];
  /** For an exhausted run, the command with which a person gives it more. */
  extend?: Fix;
  /** The path of the ledger. */
  ledger: string;
  /** The path of the log that the commands keep. */
  log: string;
  /** The times of the first entry and of the last, in milliseconds since 1970. */
  startedAt: number;
  lastActivityAt: number;
  /** The calculations that are running now. `log` is the file with their output. */
  calculating: { id: string; pid: number; at: number; log: string }[];
  /** A queued note is not on the ledger yet. */
  notes: { text: string; at: number; isQueued: boolean }[];
  /** The supervisor's step for the worker, else what the worker is to mend. */
  nextPrompt?: string;
  settings: Settings;
  /** The commit that the run started from. */
  head?: string;
  thread?: string;
  /** To compare with `settings.limits`. */
  used: Required<Limits>;
  tokens: Run['tokens'];
  /** The supervisor's last summary. */
  summary?: string;
  /** The worker's last words. */
  reply?: string;
  criteria: (Criterion & { met: boolean; evidence?: string })[];
  claims: (Claim & { wasVerified: boolean })[];
  /** Those that are open. */
  findings: Finding[];
  proof?: Omit<Proof, 'type'>;
  limitations: string[];
  notifyFailed: boolean;
}

/** Where a run stands, and how it got there. */
export interface RunStatus extends Standing {
  /** The process that is taking the run to its end, even if it is waiting just now. */
  runner?: number;
  rounds: RunRound[];
}

/** A run in a list. `state` is as the ledger has it, whatever has changed since. */
export type ListedRun =
  | Pick<Standing, 'number' | 'state' | 'startedAt' | 'lastActivityAt' | 'settings' | 'used'>
  | { number: number; state: 'unreadable'; problem: string };

/** The status of one of the working tree's runs, by default the latest. It waits for no lock. */
export async function runStatus(
  options: RunOptions & { number?: number } = {},
): Promise<RunStatus> {
  const { number, clock = systemClock } = options;
  const repository = await openRepository(options);
  const files = number === undefined ? requireRun(repository) : requireNumbered(repository, number);
  const [holder] = lockHolders(lockFolder(repository));
  const [runner] = lockHolders(runnersFolder(repository));
  const { rounds, hear } = createStory();
  const { run } = loadRun(files.ledger, hear);
  // A calculation can outlast its run, and then no step is left to put its result on the ledger.
  for (const result of newResults(run, files)) addResult(run, { ...result, at: clock.now() });
  const status = {
    ...describeRun({ run, files, clock }),
    ...(await checkPass(repository, run)),
    rounds,
  };
  // Every command acts on the latest run, so none takes an earlier one further.
  return files.number === findRun(repository)?.number
    ? { ...status, heldBy: holder?.pid, runner: runner?.pid }
    : { ...status, fixes: [], extend: undefined, nextPrompt: undefined };
}

/** The working tree's runs, oldest first. */
export async function listRuns(options: RunOptions = {}): Promise<ListedRun[]> {
  const now = (options.clock ?? systemClock).now();
  return allRuns(await openRepository(options)).map(({ number, ledger }): ListedRun => {
    try {
      const { run } = loadRun(ledger);
      return {
        number,
        state: run.end?.outcome ?? 'active',
        startedAt: run.start.at,
        lastActivityAt: run.lastAt,
        settings: run.settings,
        used: usedBy(run, run.end?.at ?? now),
      };
    } catch (error) {
      if (!hasCode(error, 'ledger-damaged', 'ledger-version')) throw error;
      return { number, state: 'unreadable', problem: error.message };
    }
  });
}

/** The fields that turn a `passed` status into `outdated`, if files have changed since the pass. */
async function checkPass(repository: Repository, run: Run): Promise<Partial<Standing> | undefined> {
  if (run.end?.outcome !== 'passed' || !run.proof) return undefined;
  const { content } = await readContent(repository, run.settings.watch);
  if (isSameContent(content, run.proof.content)) return undefined;
  const message =
    'It passed, but files have changed since. Its checks and review do not cover them.';
  return {
    state: 'outdated',
    end: { code: 'outdated', message },
    criteria: run.settings.criteria.map((criterion) => ({ ...criterion, met: false })),
    proof: undefined,
    fixes: [byHandFix(false)],
  };
}

export function describeRun({
  run,
  files,
  clock,
}: Pick<RunSession, 'run' | 'files' | 'clock'>): Standing {
  const { start, settings, end, assessment, proof, tokens, turn } = run;
  const now = clock.now();
  const queued = queuedNotes(files, run);
  const next = end ? undefined : nextStep(run, now);
  return {
    number: files.number,
    state: end?.outcome ?? 'active',
    end: end && { code: end.code, message: end.message },
    next,
    waitingFor: next?.kind === 'wait' ? run.pause?.why : undefined,
    fixes:
      end?.outcome === 'passed' && queued.length > 0
        ? [resumeFix(run)]
        : (end?.fixes ?? [carryOnFix(run)]),
    extend: end?.outcome === 'exhausted' ? extendFix(run, now) : undefined,
    ledger: files.ledger,
    log: files.log,
    startedAt: start.at,
    lastActivityAt: run.lastAt,
    calculating: liveCalculations(run, files).map(({ id, pid, at, log }) => ({ id, pid, at, log })),
    notes: [
      ...run.notes.map(({ text, at }) => ({ text, at, isQueued: false })),
      ...queued.map(({ text, at }) => ({ text, at, isQueued: true })),
    ],
    nextPrompt: end?.outcome === 'passed' ? undefined : nextPrompt(run),
    settings,
    head: start.head,
    thread: run.thread,
    used: usedBy(run, end?.at ?? now),
    tokens,
    summary: assessment?.summary,
    reply: turn?.type === 'reply' ? turn.answer : undefined,
    criteria: settings.criteria.map((criterion) => {
      const ruled = assessment?.criteria.find(({ id }) => id === criterion.id);
      const met = ruled?.status === 'met' && !hasFailedCheck(run, criterion.id);
      return { ...criterion, met, evidence: ruled?.evidence };
    }),
    claims: (assessment?.claims ?? []).map((claim) => ({
      ...claim,
      wasVerified: run.achieved.claims.has(claim.id),
    })),
    findings: openFindings(run),
    proof: proof && { content: proof.content, checks: proof.checks, moved: proof.moved },
    limitations: run.inspection?.limitations ?? [],
    notifyFailed: end?.notice !== undefined && end.notice.exitCode !== 0,
  };
}

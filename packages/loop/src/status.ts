import { type Fix, openRepository, type Repository } from '@ship-gate/core';
import type { Finding } from '@ship-gate/gate/records';
import { lockHolders } from '@ship-gate/review';
import { HOUR, type RunOptions, systemClock } from './clock.ts';
import { isSameContent, readContent } from './content.ts';
import { byHandFix, carryOnFix } from './ends.ts';
import type { Claim, End, Proof } from './ledger/entry.ts';
import { lockFolder, requireRun } from './ledger/files.ts';
import { loadRun } from './load-run.ts';
import { nextStep, type Step } from './next-step.ts';
import { hasFailedCheck, openFindings, type Run } from './run.ts';
import type { Session } from './session.ts';
import type { Criterion, Limits, Settings } from './settings.ts';

/** Where a run stands, for people and programs. */
export interface RunStatus {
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
  /** The path of the ledger. */
  ledger: string;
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

/** The status of the working tree's latest run. It waits for no lock. */
export async function runStatus(options: RunOptions = {}): Promise<RunStatus> {
  const repository = await openRepository(options);
  const files = requireRun(repository);
  const [holder] = lockHolders(lockFolder(repository));
  const { run } = loadRun(files.ledger);
  const status = describeRun({ run, files, clock: options.clock ?? systemClock });
  return { ...status, ...(await checkPass(repository, run)), heldBy: holder?.pid };
}

/** What a status must say otherwise, once files have changed after a pass. */
export async function checkPass(
  repository: Repository,
  run: Run,
): Promise<Partial<RunStatus> | undefined> {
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
    fixes: [byHandFix(run, repository.root, false)],
  };
}

export function describeRun({
  run,
  files,
  clock,
}: Pick<Session, 'run' | 'files' | 'clock'>): RunStatus {
  const { start, settings, end, assessment, proof, tokens, turn } = run;
  const now = clock.now();
  const next = end ? undefined : nextStep(run, now);
  return {
    state: end?.outcome ?? 'active',
    end: end && { code: end.code, message: end.message },
    next,
    waitingFor: next?.kind === 'wait' ? run.pause?.why : undefined,
    fixes: end?.fixes ?? [carryOnFix(run)],
    ledger: files.ledger,
    settings,
    head: start.head,
    thread: run.thread,
    used: {
      rounds: run.round,
      hours: ((end?.at ?? now) - start.at) / HOUR,
      stalls: run.stalls,
      tokens: tokens.input + tokens.output,
    },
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

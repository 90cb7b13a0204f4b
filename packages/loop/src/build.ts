import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Change,
  literalPaths,
  makeFix,
  openRepository,
  type Repository,
  ShipGateError,
  shipGateFix,
} from '@ship-gate/core';
import { loadConfig } from '@ship-gate/gate/config';
import {
  checkPlan,
  otherVendor,
  planNotApproved,
  runShell,
  usualReviewer,
} from '@ship-gate/review';
import type { RunOptions } from './clock.ts';
import { changesSince } from './content.ts';
import { type Resumed, type ResumeOptions, resumeRun } from './control.ts';
import { buildFix } from './ends.ts';
import type { Run } from './run.ts';
import { BUILD_TIMEOUT, type Settings } from './settings.ts';
import { requireIndependent, roleOf, startRun } from './start.ts';
import { runStatus } from './status.ts';
import { runToEnd } from './tick.ts';
import { nameFiles } from './words.ts';

const FIX_ROUNDS = 2;
const LOOKUP_TIMEOUT_MS = 60_000;

export interface BuildOptions extends RunOptions {
  /** Relative to `cwd`. Default: `PLAN.md`. */
  file?: string;
  /** A vendor, such as `codex`, or a name under `agents`. */
  builder: string;
  builderModel?: string;
  builderEffort?: string;
  /** Who inspects. Default: `review.reviewer` unless that is the builder, else the other vendor. */
  reviewer?: string;
  reviewerModel?: string;
  reviewerEffort?: string;
  /** A shell command that must pass. The config's `proof` must too. */
  proof?: string;
  /** For one turn of the builder, in milliseconds. Default: an hour. */
  timeout?: number;
  /** Build a plan that no review approves. The ledger says so. */
  unreviewedPlan?: boolean;
}

export interface BuildReport extends Resumed {
  /** Since the commit that the build started from, less the plan. */
  changes: Change[];
}

/** Has one agent build a plan and another inspect it, with two rounds of fixes. It commits nothing. */
export async function build(options: BuildOptions): Promise<BuildReport> {
  const repository = await openRepository(options);
  const config = loadConfig(repository);
  const worker = roleOf(config, options.builder, {
    model: options.builderModel,
    effort: options.builderEffort,
  });
  const other = usualReviewer(config, worker.agent) ?? otherVendor(worker.agent);
  const reviewer = roleOf(config, options.reviewer ?? other, {
    model: options.reviewerModel,
    effort: options.reviewerEffort,
  });
  const plan = await checkPlan(options);
  const file = options.file ?? plan.path;
  const proof = options.proof?.trim();
  if (proof === '') throw new ShipGateError('bad-usage', 'The proof is empty.');

  if (!plan.approved && !options.unreviewedPlan) throw planNotApproved(file, plan.problem);

  const settings: Settings = {
    goal: plan.text,
    plan: {
      path: plan.path,
      sha256: plan.sha256,
      approval: plan.approved ? plan.approval : undefined,
    },
    criteria: [],
    proof,
    worker,
    reviewer,
    limits: { rounds: 1 + FIX_ROUNDS },
    every: 0,
    timeout: options.timeout ?? BUILD_TIMEOUT,
    watch: [],
  };
  requireIndependent(config, worker, reviewer, {
    fix: buildFix({ ...settings, reviewer: { agent: other } }, repository.root),
  });
  if (proof) await requireProgram(repository, proof);
  await startRun(
    repository,
    {
      settings,
      config,
      async prepare(files, previous) {
        await requireClean(repository, plan.path, previous);
        await copyFile(join(repository.root, plan.path), files.plan);
      },
    },
    options,
  );
  return finish(options);
}

/** Carries the latest build on from where it crashed, was blocked or was stopped. */
export async function resumeBuild(options: ResumeOptions = {}): Promise<BuildReport> {
  const { settings } = await runStatus(options);
  if (!settings.plan) {
    throw new ShipGateError('no-build', 'The latest run here is a supervised one, and no build.', {
      fix: shipGateFix('supervise', 'status'),
    });
  }
  const resumed = await resumeRun(options);
  return resumed.unconfirmed ? { ...resumed, changes: [] } : finish(options);
}

async function finish(options: RunOptions): Promise<BuildReport> {
  const status = await runToEnd(options);
  const changes = await changesSince(await openRepository(options), status.head);
  return { ...status, changes: changes.filter(({ path }) => path !== status.settings.plan?.path) };
}

// The proof cannot be changed later, so a typo such as `npmm test` would use up every round. A path
// such as `./check` is not looked for, since the builder may be the one to write it.
async function requireProgram({ root, signal }: Repository, proof: string): Promise<void> {
  const [name] = /^\w[\w.-]*(?=$|\s+[^\s(])/.exec(proof) ?? [];
  if (!name || process.platform === 'win32') return;
  const options = { cwd: root, signal, timeoutMs: LOOKUP_TIMEOUT_MS };
  if ((await runShell(`command -v ${name}`, options)).exitCode === 0) return;
  throw new ShipGateError(
    'bad-usage',
    `The proof starts with ${name}, which is not a command of sh or on PATH. If the builder is to install it, write "env ${name}".`,
  );
}

async function requireClean(
  repository: Repository,
  plan: string,
  previous: Run | undefined,
): Promise<void> {
  const changes = await changesSince(repository, await repository.resolveCommit('HEAD'));
  const dirty = changes.filter(({ path }) => path !== plan).map(({ path }) => path);
  if (dirty.length === 0) return;
  const canResume =
    previous?.settings.plan && ['blocked', 'stopped'].includes(previous.end?.outcome ?? '');
  const lines = [
    "A build starts from a clean checkout, so that every change is the builder's. Not committed:",
    ...nameFiles(dirty),
    ...(canResume ? ['To carry on the last build instead: ship-gate build --resume'] : []),
  ];
  const paths = literalPaths(dirty);
  const steps = [
    ['git', 'add', ...paths],
    ['git', 'commit', '--message', 'Work before the build', ...paths],
  ];
  const fix = makeFix(steps, { folder: repository.root, needsPerson: true });
  throw new ShipGateError('dirty-checkout', lines.join('\n'), { fix });
}

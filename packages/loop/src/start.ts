import { isDeepStrictEqual } from 'node:util';
import {
  type Fix,
  forPerson,
  hasCode,
  type Repository,
  ShipGateError,
  shipGateFix,
  snapshotWorkingTree,
} from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import { loadGrounds, underAudit } from '@ship-gate/gate/decision';
import {
  chooseReviewer,
  findAgent,
  type ModelChoice,
  probeAgent,
  requireWorker,
  withLock,
} from '@ship-gate/review';
import { liveCalculations } from './calculations.ts';
import { type RunOptions, systemClock } from './clock.ts';
import { carryOnFix } from './ends.ts';
import { hashConfig } from './frozen-config.ts';
import { LEDGER_VERSION, type Start } from './ledger/entry.ts';
import { findRun, lockFolder, nextRun, type RunFiles } from './ledger/files.ts';
import { createLedger } from './ledger/ledger.ts';
import { loadRun } from './load-run.ts';
import type { Run } from './run.ts';
import { agentFor } from './session.ts';
import type { Role, Settings } from './settings.ts';
import { keepProven } from './steps/drift.ts';
import { readHead } from './steps/guard.ts';

interface Opening extends Pick<Start, 'settings' | 'adopted'> {
  config: Config;
  /** Runs under the lock, before the ledger exists. To refuse, throw. */
  prepare?: (files: RunFiles, previous: Run | undefined) => Promise<void>;
}

/** Freezes the settings in a new ledger. It sends nothing. */
export async function startRun(
  repository: Repository,
  { settings, adopted, config, prepare }: Opening,
  { clock = systemClock }: RunOptions,
): Promise<void> {
  await requireAgents(repository, config, settings);
  await requireListed(repository, config, settings.reviewer);
  await withLock(lockFolder(repository), 'run', async () => {
    const found = findRun(repository);
    const previous = found && loadRun(found.ledger).run;
    if (previous && !previous.end) throw underWay(previous);
    const [calculation] = previous ? liveCalculations(previous, found) : [];
    if (calculation) {
      const message = `The last run's calculation ${calculation.id} is still running. Wait for it, or end it.`;
      const fix = forPerson(shipGateFix('supervise', 'stop'));
      throw new ShipGateError('run-under-way', message, { fix });
    }
    const files = nextRun(repository);
    await prepare?.(files, previous);
    const snapshot = await snapshotWorkingTree(repository);
    await keepProven(files, snapshot);
    await createLedger(files.ledger, {
      at: clock.now(),
      type: 'start',
      version: LEDGER_VERSION,
      settings,
      ...(await readHead(repository)),
      fingerprint: snapshot.fingerprint,
      config: hashConfig(repository),
      adopted,
    });
  });
}

export function roleOf(config: Config, typed: string, { model, effort }: ModelChoice): Role {
  return { agent: findAgent(config, typed).name, model, effort };
}

/** Refuses a judge who is the worker, by the rule of every review. */
export function requireIndependent(
  config: Config,
  worker: Role,
  judge: Role,
  advice: { where?: string; fix?: Fix },
): void {
  try {
    chooseReviewer(config, { author: worker.agent, reviewer: judge.agent });
  } catch (cause) {
    if (!hasCode(cause, 'same-vendor')) throw cause;
    const message = `${advice.where ?? ''}${worker.agent} does the work, so ${judge.agent} cannot judge it. Name another agent.`;
    throw new ShipGateError('same-vendor', message, { cause, fix: advice.fix });
  }
}

// A missing reviewer should show now, and not after hours of work.
async function requireAgents(
  repository: Repository,
  config: Config,
  settings: Settings,
): Promise<void> {
  const { worker, supervisor = worker, reviewer } = settings;
  requireWorker(agentFor(config, worker));
  const roles = new Map([worker, supervisor, reviewer].map((role) => [role.agent, role]));
  for (const role of roles.values()) {
    const probe = await probeAgent(agentFor(config, role), {
      cwd: repository.root,
      signal: repository.signal,
    });
    if (probe.installed) continue;
    throw new ShipGateError('agent-missing', `The run needs ${role.agent}, and ${probe.reason}.`, {
      fix: probe.fix,
    });
  }
}

/** Under an audit only the target's reviewers count, so the approval of another would end no run. */
async function requireListed(
  repository: Repository,
  config: Config,
  { agent }: Role,
): Promise<void> {
  const own = await loadGrounds(repository);
  const { rules } = await underAudit(own, { commit: 'HEAD', purpose: 'change' });
  if (
    !rules.policy ||
    isDeepStrictEqual(config.agents[agent]?.command, rules.config.agents[agent]?.command)
  )
    return;
  const message = `${rules.policy.revision} does not list ${agent} with this command, and would not accept its review. Land the config first, or name another reviewer.`;
  throw new ShipGateError('unknown-agent', message);
}

function underWay(run: Run): ShipGateError {
  const stop = shipGateFix('supervise', 'stop');
  const [what, other, fix] = run.settings.plan
    ? ['A build', `To give it up: ${stop.command}`, carryOnFix(run)]
    : ['A supervised run', `To carry it on: ${carryOnFix(run).command}`, forPerson(stop)];
  return new ShipGateError(
    'run-under-way',
    `${what} has not ended in this working tree.\n${other}`,
    { fix },
  );
}

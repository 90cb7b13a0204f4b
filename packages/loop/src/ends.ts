import { join } from 'node:path';
import { asFlags, type Fix, makeFix, shipGateFix } from '@ship-gate/core';
import type { End } from './ledger/entry.ts';
import type { Run } from './run.ts';
import { BUILD_TIMEOUT, type Settings } from './settings.ts';

/** An end that a person can clear. `fixes` default to resuming. */
export function blocked(run: Run, code: string, message: string, fixes = [resumeFix(run)]): End {
  return { type: 'end', outcome: 'blocked', code, message, fixes };
}

export function stopped(run: Run): End {
  const message = 'The run was stopped. All work so far is in the working tree.';
  return { type: 'end', outcome: 'stopped', code: 'stopped', message, fixes: [resumeFix(run)] };
}

/** With a flag, such as `--arrived`, it states what only a person can know, and so needs one. */
export function resumeFix({ settings }: Run, ...flag: string[]): Fix {
  const command = settings.plan ? ['build', '--resume'] : ['supervise', 'resume'];
  return makeFix([['ship-gate', ...command, ...flag]], { needsPerson: flag.length > 0 });
}

/** The command that takes a run on, while it has not ended. */
export function carryOnFix(run: Run): Fix {
  return run.settings.plan ? resumeFix(run) : shipGateFix('supervise', 'run');
}

/**
 * The run's checks and then its round of the ship gate, by hand. It is one command, so that no
 * review follows a check that failed. Past the cap on refusals, it needs a person.
 */
export function byHandFix(needsPerson: boolean): Fix {
  const flags = needsPerson ? ['--another-round'] : [];
  return makeFix([['ship-gate', 'supervise', 'review', ...flags]], { needsPerson });
}

/** A new build with these settings. */
export function buildFix(settings: Settings, root: string): Fix {
  const { plan, worker, reviewer, proof, timeout } = settings;
  const flags = asFlags({
    builder: worker.agent,
    'builder-model': worker.model,
    'builder-effort': worker.effort,
    reviewer: reviewer.agent,
    'reviewer-model': reviewer.model,
    'reviewer-effort': reviewer.effort,
    proof,
    timeout: timeout === BUILD_TIMEOUT ? undefined : `${timeout / 1000}s`,
  });
  const words = [
    ...(plan ? [join(root, plan.path)] : []),
    ...flags,
    ...(plan?.approval ? [] : ['--unreviewed-plan']),
  ];
  return shipGateFix('build', ...words);
}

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

/** A flag states something that only a person can know. */
export function resumeFix({ settings }: Run, ...flag: string[]): Fix {
  const command = settings.plan ? ['build', '--resume'] : ['supervise', 'resume'];
  return makeFix([['ship-gate', ...command, ...flag]], { needsPerson: flag.length > 0 });
}

/** The command that takes a run on, while it has not ended. */
export function carryOnFix(run: Run): Fix {
  return run.settings.plan ? resumeFix(run) : shipGateFix('supervise', 'run');
}

/** The run's own round of the ship gate, by hand. Past the cap on refusals, it needs a person. */
export function reviewFix({ settings }: Run, root: string, needsPerson: boolean): Fix {
  const { plan, worker, reviewer } = settings;
  const flags = [
    ...['--reviewer', reviewer.agent, '--author', worker.agent],
    ...(plan?.approval ? ['--against-plan', join(root, plan.path)] : []),
    ...(needsPerson ? ['--another-round'] : []),
  ];
  return makeFix([['ship-gate', 'review', ...flags]], { needsPerson });
}

/** All that passing takes, by hand. `review` knows only the config's proof, so the checks go first. */
export function byHandFix(run: Run, root: string, needsPerson: boolean): Fix {
  const { criteria, proof } = run.settings;
  const review = reviewFix(run, root, needsPerson);
  const checks = [...criteria.map(({ check }) => check), proof].flatMap((check) =>
    check ? [['sh', '-c', check]] : [],
  );
  if (checks.length === 0) return review;
  return makeFix([...checks, ...review.steps], { folder: root, needsPerson });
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

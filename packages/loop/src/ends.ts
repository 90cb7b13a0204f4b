import { join } from 'node:path';
import type { Fix } from '@ship-gate/core';
import { shellWord } from '@ship-gate/gate';
import { asFlags } from '@ship-gate/review';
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
export function resumeFix({ settings }: Run, flag?: string): Fix {
  const command = settings.plan ? 'ship-gate build --resume' : 'ship-gate supervise resume';
  return flag
    ? { command: `${command} ${flag}`, needsPerson: true }
    : { command, needsPerson: false };
}

/** The command that takes a run on, while it has not ended. */
export function carryOnFix(run: Run): Fix {
  return run.settings.plan
    ? resumeFix(run)
    : { command: 'ship-gate supervise run', needsPerson: false };
}

/** The run's own round of the ship gate, by hand. Past the cap on refusals, it needs a person. */
export function reviewFix({ settings }: Run, root: string, needsPerson: boolean): Fix {
  const { plan, worker, reviewer } = settings;
  const flags = [
    ...['--reviewer', reviewer.agent, '--author', worker.agent],
    ...(plan?.approval ? ['--against-plan', join(root, plan.path)] : []),
    ...(needsPerson ? ['--another-round'] : []),
  ];
  return { command: `ship-gate review ${flags.map(shellWord).join(' ')}`, needsPerson };
}

/** All that passing takes, by hand. `review` knows only the config's proof, so the checks go first. */
export function byHandFix(run: Run, root: string, needsPerson: boolean): Fix {
  const { criteria, proof } = run.settings;
  const review = reviewFix(run, root, needsPerson);
  const checks = [...criteria.map(({ check }) => check), proof].flatMap((check) =>
    check ? [`sh -c ${shellWord(check)}`] : [],
  );
  if (checks.length === 0) return review;
  const command = `(cd ${shellWord(root)} && ${[...checks, review.command].join(' && ')})`;
  return { command, needsPerson };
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
  return { command: `ship-gate build ${words.map(shellWord).join(' ')}`, needsPerson: false };
}

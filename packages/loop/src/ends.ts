import { join } from 'node:path';
import type { Fix } from '@ship-gate/core';
import { shellWord } from '@ship-gate/gate';
import type { End } from './ledger/entry.ts';
import type { Run } from './run.ts';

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

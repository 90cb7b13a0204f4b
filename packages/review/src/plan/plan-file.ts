import { hash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { ShipGateError, shipGateFix } from '@ship-gate/core';
import { verdictOf } from '@ship-gate/gate/decision';
import { decodeText, MEGABYTE, readBytes } from '@ship-gate/gate/files';
import { holds } from '../agents/surroundings.ts';
import { latest, type Round } from '../history/rounds.ts';
import type { Session } from '../round/session.ts';

export const DEFAULT_PLAN = 'PLAN.md';
const MAX_PLAN = MEGABYTE / 2;

/** A plan, by the two things that an approval binds. */
export interface Plan {
  /** From the root of the repository, with forward slashes. */
  path: string;
  sha256: string;
  text: string;
}

export interface ApprovedPlan extends Plan {
  /** The name of the round that approved it. */
  approval: string;
}

/** Reads the plan `file`, which is relative to `cwd`. */
export function readPlan(root: string, cwd: string | undefined, file: string): Plan {
  const given = resolve(cwd ?? '.', file);
  const bytes = existsSync(given) ? readBytes(given, MAX_PLAN) : undefined;
  if (!bytes) throw new ShipGateError('bad-plan', `There is no plan at ${given}.`);
  const path = relative(realpathSync.native(root), realpathSync.native(given));
  if (!holds(root, resolve(root, path))) {
    throw new ShipGateError('bad-plan', `${given} is outside the repository.`);
  }
  const text = decodeText(bytes);
  if (!text.trim()) throw new ShipGateError('bad-plan', `${given} is empty.`);
  return {
    path: path.split(sep).join('/'),
    sha256: hash('sha256', bytes),
    text,
  };
}

/** The last round on these bytes at this path. */
export function lastRoundOn(rounds: readonly Round[], { path, sha256 }: Plan): Round | undefined {
  return latest(rounds, (receipt) => receipt.plan === path && receipt.fingerprint === sha256)[0];
}

/** The name of the round that approves the plan as it is now, or why none does. */
export function judgePlan(
  { plans: { rounds }, rules }: Session,
  plan: Plan,
): { approval: string } | { problem: string } {
  const last = lastRoundOn(rounds, plan);
  if (!last) {
    const [earlier] = latest(rounds, (receipt) => receipt.plan === plan.path);
    return {
      problem: `${plan.path} ${earlier ? `changed since review ${earlier.name}` : 'has not been reviewed'}`,
    };
  }
  const isApproved = verdictOf({ receipt: last.receipt.open() }, rules.config) === 'approved';
  return isApproved
    ? { approval: last.name }
    : { problem: `review ${last.name} refused ${plan.path}` };
}

export function requireApprovedPlan(session: Session, file: string): ApprovedPlan {
  const plan = readPlan(session.repository.root, session.cwd, file);
  const judged = judgePlan(session, plan);
  if ('approval' in judged) return { ...plan, ...judged };
  throw planNotApproved(file, judged.problem);
}

export function planNotApproved(file: string, problem: string): ShipGateError {
  return new ShipGateError('plan-not-approved', `The plan is not approved: ${problem}.`, {
    fix: shipGateFix('plan', file),
  });
}

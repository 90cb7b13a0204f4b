import { join } from 'node:path';
import { git, makeFix, type Repository } from '@ship-gate/core';
import { CONFIG_FILE } from '@ship-gate/gate/config';
import { sha256OfFile } from '@ship-gate/gate/files';
import { blocked, buildFix, resumeFix } from '../ends.ts';
import { isSameConfig } from '../frozen-config.ts';
import type { End, Head } from '../ledger/entry.ts';
import { editedPlan } from '../ledger/files.ts';
import type { Workplace } from '../session.ts';
import type { FrozenPlan } from '../settings.ts';
import { firstFew } from '../words.ts';

/** Blocks a run in which something changed that the worker must leave alone. */
export async function guard(place: Workplace): Promise<End | undefined> {
  const { repository, run } = place;
  if (!isSameConfig(repository, run.config)) {
    const message = `${CONFIG_FILE} changed during the run, and it decides who reviews the work and how.\nLook at the change. Undo it and resume, or accept it.`;
    return blocked(run, 'config-changed', message, [resumeFix(run, '--accept-config')]);
  }
  const { plan } = run.settings;
  return plan && ((await guardHead(place)) ?? guardPlan(place, plan));
}

export async function readHead(repository: Repository): Promise<Head> {
  const [head, branch] = await Promise.all([
    repository.resolveCommit('HEAD'),
    repository.currentBranch(),
  ]);
  return { head, branch };
}

async function guardHead({ repository, run }: Workplace): Promise<End | undefined> {
  const { head, branch } = await readHead(repository);
  const first = run.start.head;
  const newCommits = async (...filter: string[]): Promise<string[]> => {
    if (!head || head === first) return [];
    const range = first ? `${first}..${head}` : head;
    const output = await git(repository, ['rev-list', '--oneline', range, ...filter, '--']);
    return output.toString().split('\n').filter(Boolean);
  };
  const [commits, unpushed] = await Promise.all([newCommits(), newCommits('--not', '--remotes')]);
  const listed = firstFew(commits);
  if (unpushed.length < commits.length) {
    const lines = [
      'HEAD moved during the build, to pushed commits that its inspection could miss. Start a new build.',
      ...listed,
    ];
    return blocked(run, 'head-moved', lines.join('\n'), [buildFix(run.settings, repository.root)]);
  }
  if (head === run.checkout.head && branch === run.checkout.branch) return undefined;
  const lines = [
    `HEAD moved during the build, and is ${branch ? `on ${branch}` : 'detached'} now. The build can go on from there.`,
    ...(commits.length > 0
      ? ['These commits stay, and are inspected with the rest:', ...listed]
      : []),
  ];
  return blocked(run, 'head-moved', lines.join('\n'), [resumeFix(run, '--accept-head')]);
}

async function guardPlan(place: Workplace, plan: FrozenPlan): Promise<End | undefined> {
  const { repository, run, files } = place;
  const file = join(repository.root, plan.path);
  const sha256 = await sha256OfFile(file);
  if (sha256 === plan.sha256) return undefined;
  const message = `${plan.path} changed during the build. To go on, keep a copy of the change, and put the plan back.\nOr leave it as it is, and start a new build.`;
  const steps = [
    ...(sha256 ? [['cp', file, editedPlan(files, sha256)]] : []),
    ['cp', files.plan, file],
  ];
  return blocked(run, 'plan-changed', message, [
    makeFix(steps, { needsPerson: true }),
    resumeFix(run),
  ]);
}

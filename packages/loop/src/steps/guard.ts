import { join } from 'node:path';
import { git, makeFix } from '@ship-gate/core';
import { CONFIG_FILE } from '@ship-gate/gate/config';
import { sha256OfFile } from '@ship-gate/gate/files';
import { blocked, buildFix, resumeFix } from '../ends.ts';
import { isSameConfig } from '../frozen-config.ts';
import type { End } from '../ledger/entry.ts';
import { editedPlan } from '../ledger/files.ts';
import type { Workplace } from '../session.ts';
import type { FrozenPlan } from '../settings.ts';

const COMMITS_LISTED = 10;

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

async function guardHead(place: Workplace): Promise<End | undefined> {
  const { repository, run } = place;
  const { head, branch } = run.start;
  const [headNow, branchNow] = await Promise.all([
    repository.resolveCommit('HEAD'),
    repository.currentBranch(),
  ]);
  if (headNow === head && branchNow === branch) return undefined;

  const ref = `refs/heads/${branch}`;
  const tip = branch ? await repository.resolveCommit(ref) : branchNow ? undefined : headNow;
  const newCommits = async (...filter: string[]): Promise<string[]> => {
    if (!tip) return [];
    const range = head ? `${head}..${tip}` : tip;
    const output = await git(repository, ['rev-list', '--oneline', range, ...filter, '--']);
    return output.toString().split('\n').filter(Boolean);
  };
  const [commits, unpushed] = await Promise.all([newCommits(), newCommits('--not', '--remotes')]);
  const more = commits.length - COMMITS_LISTED;
  const listed = [...commits.slice(0, COMMITS_LISTED), ...(more > 0 ? [`and ${more} more`] : [])];
  if (unpushed.length < commits.length) {
    const lines = [
      'HEAD moved during the build. Going back would take pushed commits off the branch, so start a new build.',
      ...listed,
    ];
    return blocked(run, 'head-moved', lines.join('\n'), [buildFix(run.settings, repository.root)]);
  }
  const lines = [
    'HEAD moved during the build. Putting it back keeps every file as it is.',
    ...(commits.length > 0 ? ['It takes these commits off the branch:', ...listed] : []),
  ];
  const back = branch
    ? ['git', 'symbolic-ref', 'HEAD', ref]
    : ['git', 'update-ref', '--no-deref', 'HEAD', `${head}`];
  return undo(place, 'head-moved', lines.join('\n'), [
    ...(branchNow === branch ? [] : [back]),
    head ? ['git', 'reset', '--soft', head] : ['git', 'update-ref', '-d', 'HEAD'],
  ]);
}

async function guardPlan(place: Workplace, plan: FrozenPlan): Promise<End | undefined> {
  const { repository, files } = place;
  const file = join(repository.root, plan.path);
  const sha256 = await sha256OfFile(file);
  if (sha256 === plan.sha256) return undefined;
  const message = `${plan.path} changed during the build. To go on, keep a copy of the change, and put the plan back.`;
  return undo(place, 'plan-changed', message, [
    ...(sha256 ? [['cp', file, editedPlan(files, sha256)]] : []),
    ['cp', files.plan, file],
  ]);
}

function undo({ run }: Workplace, code: string, message: string, steps: string[][]): End {
  return blocked(run, code, `${message}\nOr leave it as it is, and start a new build.`, [
    makeFix(steps, { needsPerson: true }),
    resumeFix(run),
  ]);
}

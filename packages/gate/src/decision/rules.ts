import { makeFix, type Repository, ShipGateError } from '@ship-gate/core';
import type { Config } from '../config/config.ts';
import { loadConfigAt, loadOwnConfig } from '../config/load-config.ts';
import { findRemote } from '../config/target.ts';
import { findSigningKey } from '../records/key.ts';

/** What the decision goes by. */
export interface Rules {
  config: Config;
  /** The keys whose receipts count. */
  trusted: readonly string[];
  /** Set where the config comes from a revision that the change cannot edit. */
  policy?: { revision: string; commit: string };
}

/** The working tree's config and the user's own key or, with `policy`, only what that revision says. */
export async function loadRules(repository: Repository, policy?: string): Promise<Rules> {
  if (policy === undefined) {
    const config = await loadOwnConfig(repository);
    const own = findSigningKey();
    return { config, trusted: [...signersOf(config), ...(own ? [own.publicKey] : [])] };
  }
  const commit =
    (await repository.resolveCommit(policy)) ?? (await missingPolicy(repository, policy));
  await refuseLookalike(repository, policy);
  return loadPolicy(repository, { revision: policy, commit });
}

export async function loadPolicy(
  repository: Repository,
  policy: NonNullable<Rules['policy']>,
): Promise<Rules> {
  return rulesOfPolicy(await loadConfigAt(repository, policy.commit, policy.revision), policy);
}

export function rulesOfPolicy(config: Config, policy: NonNullable<Rules['policy']>): Rules {
  return { config, trusted: signersOf(config), policy };
}

/** Whether a config lets content pass that no approval matches. */
export function loosensSteps({ review }: Config): boolean {
  return review.skipPaths.length > 0 || review.skipVersionBumps || review.carryOverRebase;
}

export function isTrusted(receipt: { signer?: string } | undefined, { trusted }: Rules): boolean {
  return trusted.some((key) => key === receipt?.signer);
}

function signersOf({ signers }: Config): string[] {
  return signers.map(({ key }) => key);
}

/** Anyone who can push may make a tag or a branch named `origin/main`, and git would prefer that. */
async function refuseLookalike(repository: Repository, policy: string): Promise<void> {
  const [name] = /^[^~^@:]+/.exec(policy) ?? [];
  if (!name || /^[0-9a-f]{40,}$/.test(name)) return;
  const [taken, tag, remoteBranch = taken] = await Promise.all(
    ['', 'refs/tags/', 'refs/remotes/'].map((prefix) => repository.resolveCommit(prefix + name)),
  );
  if (taken !== tag && (taken === remoteBranch || name.startsWith('refs/'))) return;
  const message = `A ${taken === tag ? 'tag' : 'branch'} is named ${JSON.stringify(name)}. Give the policy by its whole name, such as refs/remotes/origin/main or refs/tags/v1.0.0.`;
  throw new ShipGateError('bad-usage', message);
}

// A checkout of one ref, as CI makes it, has no `origin/main`.
async function missingPolicy(repository: Repository, policy: string): Promise<never> {
  const [, remote = '', branch] = /^(\w[\w.-]*)\/([\w./-]+)$/.exec(policy) ?? [];
  const isRemote = branch && repository.hasGit && (await findRemote(repository, remote)) === remote;
  const fetch = ['git', 'fetch', remote, `refs/heads/${branch}:refs/remotes/${policy}`];
  throw new ShipGateError(
    'unknown-commit',
    `${JSON.stringify(policy)} is not a commit in this repository.`,
    { fix: isRemote ? makeFix([fetch]) : undefined },
  );
}

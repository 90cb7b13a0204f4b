import { type Repository, requireCommit } from '@ship-gate/core';
import type { Config } from '../config/config.ts';
import { loadConfigAt, loadOwnConfig } from '../config/load-config.ts';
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
  const signers = (config: Config): string[] => config.signers.map(({ key }) => key);
  if (policy === undefined) {
    const config = await loadOwnConfig(repository);
    const own = findSigningKey();
    return { config, trusted: [...signers(config), ...(own ? [own.publicKey] : [])] };
  }
  const commit = await requireCommit(repository, policy);
  const config = await loadConfigAt(repository, commit, policy);
  return { config, trusted: signers(config), policy: { revision: policy, commit } };
}

export function isTrusted(receipt: { signer?: string } | undefined, { trusted }: Rules): boolean {
  return trusted.some((key) => key === receipt?.signer);
}

// Only the target's config says whether there is an audit. An edit on disk or on a branch does not.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeFix, type Repository, ShipGateError } from '@ship-gate/core';
import { CONFIG_FILE, type Config } from '../config/config.ts';
import { parseConfig } from '../config/load-config.ts';
import { defaultBranch, findRemote, USUAL_NAMES } from '../config/target.ts';
import { findInCommit } from '../files/commit.ts';
import { decodeText } from '../files/text.ts';
import type { Grounds } from './grounds.ts';
import type { NamedCommit } from './match-commit.ts';
import { rulesOfPolicy } from './rules.ts';

const found = new WeakMap<Grounds, Promise<Grounds | undefined>>();

/** `grounds` or, where the target says `audit: true`, the same with the target as the policy. */
export async function underAudit(
  grounds: Grounds,
  { commit, purpose }: Pick<NamedCommit, 'commit' | 'purpose'>,
): Promise<Grounds> {
  const { repository, rules } = grounds;
  if (rules.policy) return grounds;
  if (!found.has(grounds)) found.set(grounds, byTarget(grounds));
  const ruled = await found.get(grounds);
  if (ruled || !rules.config.audit || purpose === 'change') return ruled ?? grounds;

  // With no target, this is a project before its first push, or a checkout of one tag.
  if (repository.hasGit && !(await findRemote(repository, undefined))) return grounds;
  const parent = await repository.resolveCommit(`${commit}^`);
  const isShallow = existsSync(join(repository.commonDir, 'shallow'));
  if (isShallow || (parent && (await auditedConfig(repository, parent, parent))))
    throw await noTarget(repository);
  return grounds;
}

export async function noTarget(repository: Repository): Promise<ShipGateError> {
  const remote = repository.hasGit ? await findRemote(repository, undefined) : 'origin';
  const fetch = ['git', 'fetch', '--', `${remote}`, `HEAD:refs/remotes/${remote}/HEAD`];
  return new ShipGateError(
    'no-target',
    "An audit goes by the remote's default branch, and this clone does not have it.",
    { fix: remote ? makeFix([fetch]) : undefined },
  );
}

async function byTarget(grounds: Grounds): Promise<Grounds | undefined> {
  const { repository } = grounds;
  if (await isPlainlyUnaudited(repository)) return grounds;
  const target = await defaultBranch(repository);
  if (!target) return undefined;
  const { commit } = target;
  const revision = `${target.remote}/${target.name}`;
  const config = await auditedConfig(repository, commit, revision);
  return config ? { ...grounds, rules: rulesOfPolicy(config, { revision, commit }) } : grounds;
}

// Only a config that names the key is parsed. A typo in any other must not block the push that mends it.
async function auditedConfig(
  repository: Repository,
  commit: string,
  revision: string,
): Promise<Config | undefined> {
  const text = await configText(repository, commit);
  if (!namesAudit(text)) return undefined;
  const config = parseConfig(text, `${revision}:${CONFIG_FILE}`);
  return config.audit ? config : undefined;
}

/** Every push asks, and this way the usual answer needs no further git process. */
async function isPlainlyUnaudited(repository: Repository): Promise<boolean> {
  const tips = await Promise.all(
    USUAL_NAMES.map((name) => repository.resolveCommit(`refs/remotes/origin/${name}`)),
  );
  const commits = new Set(tips.filter((tip) => tip !== undefined));
  const texts = await Promise.all(Array.from(commits, (tip) => configText(repository, tip)));
  return texts.length > 0 && !texts.some(namesAudit);
}

async function configText(repository: Repository, commit: string): Promise<string> {
  const entry = await findInCommit(repository, commit, CONFIG_FILE);
  const [bytes] = entry ? await repository.readBlobs([entry.id]) : [];
  return bytes ? decodeText(bytes) : '';
}

function namesAudit(text: string): boolean {
  return /audit["']?\s*:/i.test(text.replace(/^\s*#.*/gm, ''));
}

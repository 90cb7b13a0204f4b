import { basename, join } from 'node:path';
import {
  blobId,
  type Options,
  openObjectStore,
  openRepository,
  type Repository,
  remembering,
} from '@ship-gate/core';
import { CONFIG_FILE } from '../config/config.ts';
import { loadReadableConfig } from '../config/load-config.ts';
import { findInCommit } from '../files/commit.ts';
import { MEGABYTE, readBytes } from '../files/text.ts';
import { openStore, type RecordStore } from '../records/store.ts';
import { loadRules, type Rules } from './rules.ts';

/** What all the decisions of one command go by. */
export interface Grounds {
  repository: Repository;
  rules: Rules;
  store: RecordStore;
}

export async function loadGrounds(repository: Repository, policy?: string): Promise<Grounds> {
  return { repository, rules: await loadRules(repository, policy), store: openStore(repository) };
}

/** A bare repository is what others clone, so there its own default branch is the policy. */
export async function openGrounds(
  options: Options & { policy?: string },
  { needsWorkingTree }: { needsWorkingTree: boolean },
): Promise<Grounds> {
  const repository = remembering(
    await (needsWorkingTree ? openRepository : openObjectStore)(options),
  );
  const isBare = repository.root === repository.gitDir;
  // In a clone's `.git` folder, HEAD is only what the user has checked out.
  if (isBare && options.policy === undefined && basename(repository.gitDir) === '.git')
    await openRepository(options);
  return loadGrounds(repository, options.policy ?? (isBare ? 'HEAD' : undefined));
}

/**
 * The grounds for one commit. What it must pass is in its own config, which was reviewed with it.
 * The file on disk may be another branch's, a newer one, or edited since.
 */
export async function groundsFor(grounds: Grounds, commit: string): Promise<Grounds> {
  const { repository, rules } = grounds;
  const entry = !rules.policy && (await findInCommit(repository, commit, CONFIG_FILE));
  if (!entry) return grounds;
  const onDisk = readBytes(join(repository.root, CONFIG_FILE), MEGABYTE);
  if (onDisk && blobId(onDisk, repository.objectFormat) === entry.id) return grounds;
  const own = await loadReadableConfig(repository, commit);
  if (!own) return grounds;
  const { proof, setup = rules.config.setup } = own;
  const review = { ...rules.config.review, blockOn: own.review.blockOn };
  return { ...grounds, rules: { ...rules, config: { ...rules.config, proof, setup, review } } };
}

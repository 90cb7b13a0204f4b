// What a deploy needs in its copy, beside the approved files.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  displayPath,
  git,
  isAiCode,
  joinPaths,
  makeFix,
  type Repository,
  ShipGateError,
  splitPaths,
} from '@ship-gate/core';
import {
  CONFIG_FILE,
  type Config,
  defaultBranch,
  loadConfig,
  loadConfigAt,
  parseConfig,
} from '@ship-gate/gate/config';
import { loadGrounds } from '@ship-gate/gate/decision';
import { clearPath } from '../subject/checkout.ts';
import type { Subject } from '../subject/subject.ts';

/** The config that says what runs and what is kept. An edit that nobody approved has no say. */
export async function configFor(
  repository: Repository,
  copy: Repository,
  policy: string | undefined,
): Promise<Config> {
  if (policy !== undefined) return (await loadGrounds(repository, policy)).rules.config;
  if (existsSync(join(copy.root, CONFIG_FILE))) return loadConfig(copy);
  const ignored = await git(repository, ['check-ignore', '--', CONFIG_FILE], { okExitCodes: [1] });
  if (ignored.length > 0) return loadConfig(repository);
  const target = await defaultBranch(repository);
  return target ? loadConfigAt(repository, target.commit, target.ref) : parseConfig('');
}

/** No review covers the notes and records in `.ai/`, so they stay out. Git must not call them deleted. */
export async function dropNotes(copy: Repository, { head, commit }: Subject): Promise<void> {
  if (!head) return;
  const listed = splitPaths(await git(copy, ['ls-tree', '-r', '-z', head, '--', '.ai/']));
  const pathOf = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
  const notes = listed.filter((entry) => !isAiCode(pathOf(entry)));
  if (notes.length === 0) return;
  const update = (flags: string[], lines: string[]) =>
    git(copy, ['update-index', '-z', ...flags], { input: joinPaths(lines) });
  await update(['--index-info'], notes);
  await update(['--skip-worktree', '--stdin'], notes.map(pathOf));
  // Only the checkout of a commit has written them to disk.
  if (commit) for (const note of notes) clearPath(copy.root, pathOf(note));
}

/** Release tools take the version from `git describe`. */
export async function copyTags(repository: Repository, copy: Repository): Promise<void> {
  const args = ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags'];
  writeFileSync(join(copy.gitDir, 'packed-refs'), await git(repository, args));
}

/** An older commit may point where a submodule never fetched, which would deploy an empty folder. */
export function requireSubmodules(
  repository: Repository,
  copy: Repository,
  { views }: Subject,
): void {
  for (const { path, mode, id } of views.git) {
    const isIn = ({ root }: Repository): boolean => existsSync(join(root, path, '.git'));
    if (mode !== '160000' || !isIn(repository) || isIn(copy)) continue;
    const message = `The submodule ${displayPath(path)} lacks its approved commit ${id}.`;
    const fix = makeFix([['git', 'fetch', 'origin', id]], { folder: join(repository.root, path) });
    throw new ShipGateError('missing-object', message, { fix });
  }
}

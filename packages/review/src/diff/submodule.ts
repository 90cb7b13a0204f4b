import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { git, openRepository, printable, type Repository, snapshotCommit } from '@ship-gate/core';
import type { Side } from '../subject/subject.ts';
import type { Edit } from './edits.ts';

const COMMITS_LISTED = 50;

/** What lies between a submodule's two commits. The paths start at the outer repository's root. */
export interface MovedPointer {
  repository: Repository;
  before: Side;
  after: Side;
  /** A line for each commit that came or went. */
  commits: string;
}

/** Undefined for a submodule that is new, gone or not checked out, or that lacks either commit. */
export async function readSubmodule(
  { root, signal }: Repository,
  { path, before, after }: Edit,
): Promise<MovedPointer | undefined> {
  if (before?.mode !== '160000' || after?.mode !== '160000' || before.id === after.id)
    return undefined;
  const cwd = join(root, path);
  if (!existsSync(join(cwd, '.git'))) return undefined;
  const repository = await openRepository({ cwd, signal });
  const [from, to] = await Promise.all(
    [before, after].map(({ id }) => repository.resolveCommit(id)),
  );
  if (!from || !to) return undefined;

  const sideOf = async (commit: string): Promise<Side> => {
    const { entries } = await snapshotCommit(repository, commit);
    const within = entries.map((entry) => ({ ...entry, path: `${path}/${entry.path}` }));
    return { views: { git: within, disk: within } };
  };
  const log = await git(repository, [
    'rev-list',
    '--left-right',
    '--format=%m %h %s',
    `${from}...${to}`,
  ]);
  const lines = (log.toString().match(/^[<>] .*/gm) ?? []).map((line) =>
    printable(line.replace(/^>/, '+ commit').replace(/^</, '- commit')),
  );
  const more = lines.length > COMMITS_LISTED ? [`  and ${lines.length - COMMITS_LISTED} more`] : [];
  const commits = [...lines.slice(0, COMMITS_LISTED), ...more].join('\n');
  return { repository, before: await sideOf(from), after: await sideOf(to), commits };
}

import { type Fix, makeFix, type Repository, shipGateFix } from '@ship-gate/core';
import { listCommits } from '../context/commits.ts';
import type { Side } from '../store/content.ts';
import { scanChange } from './change.ts';
import { foldCommits } from './fold.ts';
import { scanCommits } from './history.ts';
import type { Leak } from './leaks.ts';
import type { Masks } from './masks.ts';

/** The change would publish a secret, so nobody was called. */
export interface Leaking {
  kind: 'leaking';
  leaks: Leak[];
  /** Where only commits on the way hold secrets: how to put one clean commit in their place. */
  fold?: { commits: number; fix: Fix };
}

export interface Screening {
  /** Where the change starts, and its commit if it has one. */
  base: Side;
  from: string | undefined;
  subject: Side;
  /** The commit under review, or the one that the working tree is on. */
  tip: string | undefined;
  branch: string | undefined;
  isAllowed: (path: string) => boolean;
  masks: Masks;
}

/** Finds the secrets in a change. Unless a push would publish one, it gives the masked files. */
export async function screenChange(
  repository: Repository,
  { base, from, subject, tip, branch, isAllowed, masks }: Screening,
): Promise<Leaking | { kind: 'clean'; masked: Map<string, Buffer> }> {
  // What a remote already has, no push can publish, and no rewrite here can take back.
  const commits = tip
    ? await listCommits(repository, [tip, '--not', '--remotes', ...(from ? [from] : [])])
    : [];
  const [{ masked, leaks }, onTheWay] = await Promise.all([
    scanChange(repository, base, subject, { masks, isAllowed }),
    scanCommits(repository, commits, isAllowed),
  ]);
  if (leaks.length > 0) return { kind: 'leaking', leaks };
  if (onTheWay.length === 0) return { kind: 'clean', masked };

  const folded = await foldCommits(repository, commits, onTheWay, masks);
  // The secret may be gone from the working tree, and still be in the last commit.
  const remaining = await scanCommits(repository, [folded], isAllowed);
  if (remaining.length > 0)
    return { kind: 'leaking', leaks: remaining.map((leak) => ({ ...leak, commit: tip })) };

  const ref = `refs/heads/${branch}`;
  // Git moves the branch only from this very commit, and touches neither the index nor a file.
  const fix =
    branch && (await repository.resolveCommit(ref)) === tip
      ? makeFix([['git', 'update-ref', '-m', 'Fold away a secret', ref, folded.id, `${tip}`]])
      : shipGateFix('review', '--commit', folded.id);
  return { kind: 'leaking', leaks: onTheWay, fold: { commits: folded.replaces, fix } };
}

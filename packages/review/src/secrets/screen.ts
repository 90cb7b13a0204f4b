import { type Fix, makeFix, shipGateFix } from '@ship-gate/core';
import { commitViews } from '@ship-gate/gate/records';
import { listCommits } from '../context/commits.ts';
import { loadStandards, type Standards } from '../context/standards.ts';
import type { History } from '../history/history.ts';
import { readHistory } from '../history/read-history.ts';
import type { Session } from '../round/session.ts';
import type { Subject } from '../subject/subject.ts';
import { type Scanned, scanChange } from './change.ts';
import { foldCommits } from './fold.ts';
import { scanCommits } from './history.ts';
import type { Leak } from './leaks.ts';
import { scanNotes } from './notes.ts';
import { learnProjectSecrets } from './project.ts';

/** The change would publish a secret, so nobody was called. */
export interface Leaking {
  kind: 'leaking';
  leaks: Leak[];
  /** Where only commits on the way hold secrets: how to put one clean commit in their place. */
  fold?: { commits: number; fix: Fix };
}

/** A change that publishes no secret. */
export interface Screened {
  kind: 'screened';
  standards: Standards;
  /** For each changed file that holds a secret, the bytes to put in the reviewer's copy. */
  masked: Map<string, Buffer>;
}

/** Scans the whole change and the commits on the way to it. */
export async function screenChange(
  session: Session,
  subject: Subject,
  history: History,
): Promise<Leaking | Screened> {
  const standards = await loadStandards(session, history);
  const { masked, leaks } = await scanSince(session, standards, subject);
  if (leaks.length > 0) return { kind: 'leaking', leaks };
  return (
    (await screenUnreviewed(session, subject, standards)) ?? { kind: 'screened', standards, masked }
  );
}

/** Scans what a push publishes and no approval covers: notes, the commits on the way, their messages. */
export async function screenUnreviewed(
  { repository, masks }: Session,
  subject: Subject,
  standards: Standards,
): Promise<Leaking | undefined> {
  const { commit: from, isAllowed } = standards;
  const rules = { masks, isAllowed };
  const { head: tip, identity } = subject;
  // What a remote already has, no push can publish, and no rewrite here can take back.
  const commits = await listCommits(repository, from, tip, ['--not', '--remotes']);
  const [leaks, onTheWay] = await Promise.all([
    subject.commit ? [] : scanNotes(repository, from, rules),
    scanCommits(repository, commits, rules),
  ]);
  if (leaks.length > 0) return { kind: 'leaking', leaks };
  if (onTheWay.length === 0) return undefined;

  const folded = await foldCommits(repository, commits, onTheWay, masks);
  // The secret may be gone from the working tree, and still be in the last commit.
  const remaining = await scanCommits(repository, [folded], rules);
  if (remaining.length > 0)
    return { kind: 'leaking', leaks: remaining.map((leak) => ({ ...leak, commit: tip })) };

  const ref = `refs/heads/${identity.branch}`;
  // Git moves the branch only from this very commit, and touches neither the index nor a file.
  const fix =
    identity.branch && (await repository.resolveCommit(ref)) === tip
      ? makeFix([['git', 'update-ref', '-m', 'Fold away a secret', ref, folded.id, `${tip}`]])
      : shipGateFix('review', '--commit', folded.id);
  return { kind: 'leaking', leaks: onTheWay, fold: { commits: folded.replaces, fix } };
}

/** The masked files alone, for a round on a plan, which publishes nothing. */
export async function maskChange(session: Session, subject: Subject): Promise<Screened['masked']> {
  const standards = await loadStandards(session, await readHistory(session, subject));
  return (await scanSince(session, standards, subject)).masked;
}

async function scanSince(
  { repository, masks }: Session,
  { commit, isAllowed }: Standards,
  subject: Subject,
): Promise<Scanned> {
  const base = { views: commit ? await commitViews(repository, commit) : { git: [], disk: [] } };
  await learnProjectSecrets(repository, subject, masks, base);
  return scanChange(repository, base, subject, { masks, isAllowed });
}

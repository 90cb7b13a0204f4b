import { createHash } from 'node:crypto';
import { type Options, openRepository, type Repository, ShipGateError } from '@ship-gate/core';
import {
  ensureSigningKey,
  loadRecords,
  loadRules,
  privateFolder,
  type ReviewRecord,
  type Rules,
} from '@ship-gate/gate';
import { loadCopies, restoreCopy } from '../store/copies.ts';
import { withLock } from '../store/lock.ts';
import { type Round, roundsOf } from './lineage.ts';
import { PLANS_FOLDER } from './record.ts';

/** The repository and its records, as they stood when a command began. */
export interface Session {
  repository: Repository;
  /** What the paths that a user types are relative to. */
  cwd: string | undefined;
  rules: Rules;
  /** The records of code reviews. */
  records: ReviewRecord[];
  /** The rounds on code and on plans, newest first. */
  rounds: Round[];
  startedAt: string;
}

/** Runs `work` as the only writer of this worktree's records. */
export async function withSession<Value>(
  options: Options & { policy?: string },
  work: (session: Session) => Promise<Value>,
): Promise<Value> {
  const repository = await openRepository(options);
  if (!repository.hasGit)
    throw new ShipGateError('git-missing', 'A review needs the git program on PATH.');
  const worktree = createHash('sha256').update(repository.gitDir).digest('hex').slice(0, 16);
  return withLock(privateFolder(repository, 'locks', worktree), 'review', async () => {
    // A key that cannot be made should fail now, and not after a review was paid for.
    const { publicKey } = await ensureSigningKey();
    const session = await readSession(repository, options);
    if (session.rules.trusted.includes(publicKey)) return work(await withCopies(session));
    throw new ShipGateError(
      'signer-untrusted',
      `Your key is not under signers in ${options.policy}, so a review that you sign would not count there. Ask someone who is listed to run this on your branch.`,
    );
  });
}

export async function readSession(
  repository: Repository,
  { cwd, policy }: { cwd?: string; policy?: string } = {},
): Promise<Session> {
  const startedAt = new Date().toISOString();
  const [rules, records, plans] = await Promise.all([
    loadRules(repository, policy),
    loadRecords(repository),
    loadRecords(repository, { workingTree: true }, PLANS_FOLDER),
  ]);
  return { repository, cwd, rules, records, rounds: roundsOf([...records, ...plans]), startedAt };
}

/** Brings the copies of the reviews of this content into this working tree, where the gate sees them. */
export async function recall(session: Session, fingerprint: string): Promise<Session> {
  const { repository, rounds } = session;
  const wanted = rounds.filter(
    ({ isCopy, receipt }) => isCopy && receipt.fingerprint === fingerprint,
  );
  if (wanted.length === 0) return session;
  for (const { name } of wanted) await restoreCopy(repository, name);
  const records = await loadRecords(repository);
  const plans = rounds.filter(({ receipt }) => receipt.plan);
  return withCopies({ ...session, records, rounds: roundsOf([...records, ...plans]) });
}

async function withCopies(session: Session): Promise<Session> {
  const copies = await loadCopies(session.repository, session.records);
  const marked = copies.map((copy) => ({ ...copy, isCopy: true }));
  return { ...session, rounds: roundsOf([...session.rounds, ...marked]) };
}

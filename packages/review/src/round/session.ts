import {
  type Options,
  openRepository,
  type Repository,
  remembering,
  ShipGateError,
} from '@ship-gate/core';
import { type Grounds, groundsFor, loadGrounds } from '@ship-gate/gate/decision';
import { reviewLock } from '@ship-gate/gate/files';
import {
  ensureSigningKey,
  openStore,
  type RecordStore,
  withoutStrangers,
} from '@ship-gate/gate/records';
import { type Round, roundsOf } from '../history/rounds.ts';
import { Masks } from '../secrets/masks.ts';
import { withLock } from '../store/lock.ts';
import { nameSubject, type SubjectName } from '../subject/subject.ts';

/** The repository and its records, as they stood when a command began. */
export interface Session extends Grounds {
  /** What the paths that a user types are relative to. */
  cwd: string | undefined;
  /** The rounds on code, newest first. */
  rounds: Round[];
  plans: { store: RecordStore; rounds: Round[] };
  /** The highest finding number given out so far. */
  lastFinding: number;
  startedAt: string;
  /** Remembers the secrets that this command has come upon. */
  masks: Masks;
}

interface SessionOptions extends Options {
  policy?: string;
  commit?: string;
}

/** Runs `work` as the only round on its branch. Rounds on other branches go on beside it. */
export async function withSession<Value>(
  options: SessionOptions,
  work: (session: Session, name: SubjectName) => Promise<Value>,
): Promise<Value> {
  return withSessionIn(await openRepository(options), options, work);
}

/** `withSession`, in a repository that is already open. */
export async function withSessionIn<Value>(
  opened: Repository,
  options: SessionOptions,
  work: (session: Session, name: SubjectName) => Promise<Value>,
): Promise<Value> {
  if (!opened.hasGit)
    throw new ShipGateError('git-missing', 'A review needs the git program on PATH.');
  // The user may commit or switch branches meanwhile. The round goes by what it saw first.
  const repository = remembering(opened);
  return repository.withOneGit(async () => {
    const name = await nameSubject(repository, options.commit);
    const lock = reviewLock(repository, name.branch ?? name.commit ?? repository.gitDir);
    return withLock(lock, 'review', async () => {
      // A key that cannot be made should fail now, and not after a review was paid for.
      const { publicKey } = await ensureSigningKey();
      const session = await readSession(repository, { ...options, commit: name.commit });
      if (session.rules.trusted.includes(publicKey)) return work(session, name);
      throw new ShipGateError(
        'signer-untrusted',
        `Your key is not under signers in ${options.policy}, so a review that you sign would not count there. Ask someone who is listed to run this on your branch.`,
      );
    });
  });
}

export async function readSession(
  repository: Repository,
  { cwd, policy, commit }: SessionOptions = {},
): Promise<Session> {
  const grounds = await loadGrounds(repository, policy);
  return sessionOn(commit ? await groundsFor(grounds, commit) : grounds, { cwd, commit });
}

export async function sessionOn(
  grounds: Grounds,
  { cwd, commit }: SessionOptions = {},
): Promise<Session> {
  const startedAt = new Date().toISOString();
  const { repository, store, rules } = grounds;
  const planStore = openStore(repository, 'plans');
  const records = withoutStrangers(await store.list(commit), rules.trusted);
  const rounds = roundsOf(store, records, rules).filter(({ receipt }) => !receipt.plan);
  const plans = { store: planStore, rounds: roundsOf(planStore, await planStore.list(), rules) };
  const lastFinding = [...rounds, ...plans.rounds].reduce(
    (most, { receipt }) => Math.max(most, receipt.lastFinding),
    0,
  );
  return { ...grounds, cwd, rounds, plans, lastFinding, startedAt, masks: new Masks() };
}

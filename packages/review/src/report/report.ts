import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Options, openRepository } from '@ship-gate/core';
import { type Base, type Finding, type ReviewRecord, worstFirst } from '@ship-gate/gate/records';
import { inherit, isAboutBranch, lastOnBranch } from '../history/history.ts';
import { followedBy, newestFirst, type Round } from '../history/rounds.ts';
import { entriesOf, type LogEntry } from '../log.ts';
import { readSession, type Session } from '../round/session.ts';
import { type ChangeDiff, codeReader, type PlacedThread } from './code.ts';
import { type Position, readPosition } from './position.ts';
import { type Thread, threadsOf } from './threads.ts';

export interface ReportOptions extends Options {
  /** Whose rounds. Default: the checked-out branch's, with those on the plans that it has. */
  scope?: 'branch' | 'all' | 'plans';
  /** The code to read: the lines of the open findings, or the branch's whole change too. */
  code?: 'lines' | 'change';
}

/** Some rounds, with each finding's story. */
export interface Report {
  /** The folder that paths start from. */
  root: string;
  /** Set for the scope `branch`, unless HEAD is detached. */
  branch: string | undefined;
  entries: LogEntry[];
  /** Open ones first, then worst first. */
  findings: PlacedThread[];
  /** As the branch's last round had it. */
  change?: ChangeDiff & { since: Base; round: string };
}

/** What `ship-gate log` shows. Code is as the reviewer saw it, with secrets masked. */
export async function report(options: ReportOptions = {}): Promise<Report> {
  const repository = await openRepository(options);
  return repository.withOneGit(async () => readReport(await readSession(repository), options));
}

async function readReport(
  session: Session,
  { scope = 'branch', code }: ReportOptions,
): Promise<Report> {
  const position = await readPosition(session);
  const { history } = position;
  const { rounds, records, threads } =
    scope === 'branch' ? await selectBranch(session, position) : await selectAll(session, scope);

  const reader = codeReader(session, history);
  const last = scope === 'branch' && code === 'change' ? lastOnBranch(history) : undefined;
  const since = last?.receipt.open().since;
  const diff = last && (await reader.change(last));
  // A long-lived branch has had many changes, and the diff is only of the last one.
  const inChange = new Set(
    rounds
      .filter(({ receipt }) => diff && isDeepStrictEqual(receipt.open().since, since))
      .map(({ name }) => name),
  );
  const isPlaced = ({ status, lastIn }: Thread): boolean =>
    code !== undefined && (status === 'open' || inChange.has(lastIn));
  const placed = await reader.place(threads.filter(isPlaced), diff && last);
  const findings = [...placed, ...threads.filter((thread) => !isPlaced(thread))].sort(
    (a, b) => Number(b.status === 'open') - Number(a.status === 'open') || worstFirst(a, b),
  );
  return {
    root: session.repository.root,
    branch: scope === 'branch' ? position.branch : undefined,
    entries: entriesOf(session, rounds, records),
    findings,
    change: diff && since && { ...diff, since, round: last.name },
  };
}

/** What the output of one round can show beside its receipt. */
export interface RoundDetails {
  root: string;
  coverage: string[];
  findings: PlacedThread[];
}

/**
 * The details of the round `name` or, without one, of the last round that mentions an `open`
 * finding.
 */
export async function roundDetails(
  options: Options,
  { name, open }: { name?: string; open: readonly Finding[] },
): Promise<RoundDetails> {
  const repository = await openRepository(options);
  const session = await readSession(repository);
  const ids = new Set(open.map(({ id }) => id));
  const round = session.rounds.find((one) =>
    name === undefined ? mentions(one, ids) : one.name === name,
  );
  const chain =
    round && ids.size > 0 ? followedBy([round], session.rounds).add(round.name) : undefined;
  const rounds = session.rounds.filter((one) => chain?.has(one.name)).toReversed();
  const threads = threadsOf(rounds).filter(({ id, status }) => status === 'open' && ids.has(id));
  const [entry] = entriesOf(session, round ? [round] : [], []);
  const findings =
    threads.length > 0
      ? await codeReader(session, (await readPosition(session)).history).place(threads, round)
      : [];
  return { root: repository.root, coverage: entry?.coverage ?? [], findings };
}

function mentions({ receipt }: Round, ids: ReadonlySet<string>): boolean {
  const { findings, earlier } = receipt.open();
  return [...findings, ...earlier].some(({ id }) => ids.has(id));
}

interface Selection {
  /** Oldest first. */
  rounds: Round[];
  records: ReviewRecord[];
  threads: Thread[];
}

async function selectAll(
  { rounds, plans, store }: Session,
  scope: 'all' | 'plans',
): Promise<Selection> {
  const chosen = newestFirst([...(scope === 'all' ? rounds : []), ...plans.rounds]).toReversed();
  const records = scope === 'all' ? await store.own() : [];
  return { rounds: chosen, records, threads: threadsOf(chosen) };
}

async function selectBranch(session: Session, { branch, history }: Position): Promise<Selection> {
  const { repository, store } = session;
  const { follows, earlier } = inherit(history, undefined, undefined);
  const isHere = isAboutBranch(history);
  const code = session.rounds.filter((round) => isHere(round.receipt) || follows.includes(round));
  const plans = session.plans.rounds.filter(({ receipt }) =>
    existsSync(join(repository.root, receipt.plan ?? '')),
  );
  // What is open is what the next round would be asked about, as `status` says.
  const isOpen = (thread: Thread): boolean =>
    earlier.some(({ id, evidence }) =>
      id === thread.id
        ? evidence === thread.evidence
        : thread.status === 'open' && evidence === thread.evidence,
    );
  const threads = threadsOf(code.toReversed()).map(
    (thread): Thread => ({ ...thread, status: isOpen(thread) ? 'open' : 'closed' }),
  );
  return {
    rounds: newestFirst([...code, ...plans]).toReversed(),
    records: (await store.own()).filter(({ request }) => (request?.branch ?? branch) === branch),
    threads: [...threadsOf(plans.toReversed()), ...threads],
  };
}

import { type Options, openRepository } from '@ship-gate/core';
import { type Answer, type Receipt, type ReviewRecord, readVerdict } from '@ship-gate/gate/records';
import { newestFirst, type Round } from './history/rounds.ts';
import { readSession, type Session } from './round/session.ts';

/** One round or override. A request that was never consumed has no receipt. */
export interface LogEntry {
  name: string;
  /** As its request on disk says. */
  status: string | undefined;
  receipt: Receipt | undefined;
  /** Whether the receipt's signer is you, or under `signers`. */
  isTrusted: boolean;
  answers: Answer[];
  /** What the reviewer says that it examined. */
  coverage: string[];
}

/** Every round, answer and override on code and on plans, of every branch, oldest first. */
export async function log(options: Options = {}): Promise<LogEntry[]> {
  const session = await readSession(await openRepository(options));
  const rounds = newestFirst([...session.rounds, ...session.plans.rounds]).toReversed();
  return entriesOf(session, rounds, await session.store.own());
}

/** The entries of `rounds`, and then of those `records` that have no receipt. */
export function entriesOf(
  { store, plans }: Session,
  rounds: readonly Round[],
  records: readonly ReviewRecord[],
): LogEntry[] {
  const signed = rounds.map((round) => ({
    name: round.name,
    status: round.request?.status,
    receipt: round.whole(),
    isTrusted: round.isTrusted(),
    answers: round.answers(),
    coverage: coverageIn((round.receipt.plan ? plans.store : store).signedResult(round)),
  }));
  const unsigned = records
    .filter(({ receipt }) => !receipt)
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, request }) => ({
      name,
      status: request?.status ?? 'unanswered',
      receipt: undefined,
      isTrusted: false,
      answers: request?.answers ?? [],
      coverage: [],
    }));
  return [...signed, ...unsigned];
}

function coverageIn(result = ''): string[] {
  const reading = readVerdict(result);
  const reports = reading.form === 'json' ? reading.reports : [];
  return [...new Set(reports.flatMap(({ coverage = [] }) => coverage))];
}

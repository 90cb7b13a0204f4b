import { type Options, openRepository } from '@ship-gate/core';
import type { Answer, Receipt } from '@ship-gate/gate/records';
import { newestFirst } from './history/rounds.ts';
import { readSession } from './round/session.ts';

/** One round or override. A request that was never consumed has no receipt. */
export interface LogEntry {
  name: string;
  /** As its request on disk says. */
  status: string | undefined;
  receipt: Receipt | undefined;
  /** Whether the receipt's signer is you, or under `signers`. */
  isTrusted: boolean;
  answers: Answer[];
}

/** Every round, answer and override on code and on plans, oldest first. */
export async function log(options: Options = {}): Promise<LogEntry[]> {
  const { store, rounds, plans } = await readSession(await openRepository(options));
  const signed = newestFirst([...rounds, ...plans.rounds])
    .toReversed()
    .map((round) => ({
      name: round.name,
      status: round.request?.status,
      receipt: round.whole(),
      isTrusted: round.isTrusted(),
      answers: round.answers(),
    }));
  const unsigned = (await store.own())
    .filter(({ receipt }) => !receipt)
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, request }) => ({
      name,
      status: request?.status ?? 'unanswered',
      receipt: undefined,
      isTrusted: false,
      answers: request?.answers ?? [],
    }));
  return [...signed, ...unsigned];
}

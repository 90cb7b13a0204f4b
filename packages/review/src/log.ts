import { type Options, openRepository } from '@ship-gate/core';
import { type Answer, isTrusted, type Receipt } from '@ship-gate/gate';
import { readSession } from './round/session.ts';

/** One round or override. A request that was never consumed has no receipt. */
export interface LogEntry {
  name: string;
  status: string | undefined;
  receipt: Receipt | undefined;
  /** Whether the receipt's signer is you, or under `signers`. */
  isTrusted: boolean;
  answers: Answer[];
}

/** Every round, answer and override on code and on plans, oldest first. */
export async function log(options: Options = {}): Promise<LogEntry[]> {
  const { records, rounds, rules } = await readSession(await openRepository(options));
  const unsigned = records
    .filter(({ receipt }) => !receipt)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return [...rounds.toReversed(), ...unsigned].map(({ name, request, receipt: sealed }) => {
    const receipt = sealed?.open();
    return {
      name,
      status: request && (request.status ?? 'unanswered'),
      receipt,
      isTrusted: receipt !== undefined && isTrusted(receipt, rules),
      answers: request?.answers ?? [],
    };
  });
}

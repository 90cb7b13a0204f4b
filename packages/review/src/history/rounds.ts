import { isTrusted, type Rules } from '@ship-gate/gate/decision';
import {
  type Answer,
  type Receipt,
  type RecordStore,
  type ReviewRecord,
  type SealedReceipt,
  withProse,
} from '@ship-gate/gate/records';

/** A record that has a receipt. Of thousands only a few matter, so the rest of it is read on need. */
export interface Round extends ReviewRecord {
  receipt: SealedReceipt;
  isTrusted: () => boolean;
  /** The receipt, with the reviewer's words. */
  whole: () => Receipt;
  answers: () => Answer[];
}

/** The rounds among `records`, newest first. */
export function roundsOf(
  store: RecordStore,
  records: readonly ReviewRecord[],
  rules: Rules,
): Round[] {
  const byName = new Map<string, Round>();
  const rounds = records.flatMap((record) => {
    const { receipt } = record;
    if (!receipt) return [];
    let whole: Receipt | undefined;
    const followed = (): Receipt[] =>
      receipt.follows.flatMap((name) => byName.get(name)?.whole() ?? []);
    const round: Round = {
      ...record,
      receipt,
      // The key is looked at first, so that no signature of an unknown key is verified.
      isTrusted: () => rules.trusted.includes(receipt.keyid) && isTrusted(receipt.open(), rules),
      answers: () => store.answers(record),
      whole() {
        if (whole) return whole;
        // Set first, to end the recursion where a reused name makes a round follow itself.
        whole = receipt.open();
        whole = withProse(whole, store.signedResult(record), followed);
        return whole;
      },
    };
    byName.set(record.name, round);
    return [round];
  });
  return newestFirst(rounds);
}

export function newestFirst(rounds: readonly Round[]): Round[] {
  return rounds.toSorted(
    (a, b) => Date.parse(b.receipt.completedAt) - Date.parse(a.receipt.completedAt),
  );
}

/** The newest `count` trusted rounds that pass `test`. */
export function latest(
  rounds: readonly Round[],
  test: (receipt: SealedReceipt) => boolean,
  count = 1,
): Round[] {
  const found: Round[] = [];
  for (const round of rounds) {
    if (test(round.receipt) && round.isTrusted()) found.push(round);
    if (found.length === count) break;
  }
  return found;
}

/** The names of the rounds that `from` follow, however far back. */
export function followedBy(from: readonly Round[], rounds: readonly Round[]): Set<string> {
  const follows = new Map(rounds.map(({ name, receipt }) => [name, receipt.follows]));
  const names = new Set(from.flatMap(({ receipt }) => receipt.follows));
  for (const name of names) for (const earlier of follows.get(name) ?? []) names.add(earlier);
  return names;
}

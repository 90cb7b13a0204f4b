import {
  type Answer,
  type Finding,
  isTrusted,
  openFindings,
  type ReviewRecord,
  type Rules,
  type SealedReceipt,
} from '@ship-gate/gate';

/** A record that has a receipt. */
export interface Round extends ReviewRecord {
  receipt: SealedReceipt;
  /** Its files are not in this working tree. */
  isCopy?: true;
}

/** An open finding, with both sides of the argument so far. */
export interface Dispute extends Finding {
  /** Why the last reviewer kept it open. */
  ruling?: string;
  /** The author's answer since then or, if `isStale`, before. */
  answer?: Answer & { isStale?: true };
}

/** What a new round inherits. */
export interface Lineage {
  follows: Round[];
  earlier: Dispute[];
  /** Refusals in a row so far. */
  refusals: number;
  lastFinding: number;
}

/** The records with a receipt, newest first. No signature has been checked yet. */
export function roundsOf(records: readonly ReviewRecord[]): Round[] {
  return records
    .filter((record): record is Round => record.receipt !== undefined)
    .sort((a, b) => Date.parse(b.receipt.completedAt) - Date.parse(a.receipt.completedAt));
}

/** The newest `count` trusted rounds that pass `test`. */
export function latest(
  rounds: readonly Round[],
  rules: Rules,
  test: (receipt: SealedReceipt) => boolean,
  count = 1,
): Round[] {
  const found: Round[] = [];
  for (const round of rounds) {
    if (test(round.receipt) && isTrusted(round.receipt.open(), rules)) found.push(round);
    if (found.length === count) break;
  }
  return found;
}

/** Gathers the open findings of `follows`. `rounds` is all of them, for numbers and old answers. */
export function lineageOf(follows: readonly Round[], rounds: readonly Round[]): Lineage {
  const unique = rounds.filter((round) => follows.includes(round));
  let lastFinding = highestFinding(rounds);
  const earlier: Dispute[] = [];
  for (const round of unique) {
    const receipt = round.receipt.open();
    for (const finding of openFindings(receipt)) {
      const twin = earlier.find(({ id }) => id === finding.id);
      if (twin?.evidence === finding.evidence) continue;
      const before = rounds.filter(({ name }) => receipt.follows.includes(name));
      const stale = answerTo(finding, before);
      earlier.push({
        ...finding,
        // Two people can give out the same number on two machines.
        id: twin ? `F${++lastFinding}` : finding.id,
        ruling: receipt.earlier.find(({ id }) => id === finding.id)?.reason,
        answer: answerTo(finding, [round]) ?? (stale && { ...stale, isStale: true }),
      });
    }
  }
  const refusals = unique.map(({ receipt }) =>
    receipt.outcome === 'refused' ? receipt.open().round : 0,
  );
  return { follows: unique, earlier, refusals: Math.max(0, ...refusals), lastFinding };
}

export function highestFinding(rounds: readonly Round[]): number {
  return rounds.reduce((most, { receipt }) => Math.max(most, receipt.lastFinding), 0);
}

export function hasNewAnswer({ earlier }: Lineage): boolean {
  return earlier.some(({ answer }) => answer && !answer.isStale);
}

function answerTo({ id }: Finding, rounds: readonly Round[]): Answer | undefined {
  return rounds
    .flatMap(({ request }) => request?.answers.toReversed() ?? [])
    .find(({ finding }) => finding === id);
}

import { type Answer, type Finding, openFindings } from '@ship-gate/gate/records';
import type { Round } from './rounds.ts';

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

/**
 * Gathers the open findings of `follows`. `rounds` is all of them, for old answers.
 *
 * @param options.isStillHere Whether a refusal's work is still there, so that its count goes on.
 */
export function lineageOf(
  follows: readonly Round[],
  rounds: readonly Round[],
  options: { lastFinding: number; isStillHere?: (refusal: Round) => boolean },
): Lineage {
  const { isStillHere = () => true } = options;
  const unique = rounds.filter((round) => follows.includes(round));
  let { lastFinding } = options;
  const earlier: Dispute[] = [];
  for (const round of unique) {
    const receipt = round.whole();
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
  const refusals = unique
    .filter((round) => round.receipt.outcome === 'refused' && isStillHere(round))
    .map(({ receipt }) => receipt.open().round);
  return { follows: unique, earlier, refusals: Math.max(0, ...refusals), lastFinding };
}

export function hasNewAnswer({ earlier }: Lineage): boolean {
  return earlier.some(({ answer }) => answer && !answer.isStale);
}

function answerTo({ id }: Finding, rounds: readonly Round[]): Answer | undefined {
  return rounds
    .flatMap(({ answers }) => answers().toReversed())
    .find(({ finding }) => finding === id);
}

import { type Dispute, hasNewAnswer, type Lineage } from './lineage.ts';
import type { Round } from './rounds.ts';

/** No reviewer was called: asked often enough about the same code, one will approve by chance. */
export type Halted =
  | { kind: 'unchanged'; name: string; open: Dispute[] }
  | { kind: 'capped'; refusals: number; open: Dispute[] };

/** Whether another round needs a person. `same` is the last round on this very content. */
export function checkLimits(
  lineage: Lineage,
  same: Round | undefined,
  maxRounds: number,
): Halted | undefined {
  const { refusals, earlier: open } = lineage;
  if (refusals >= maxRounds) return { kind: 'capped', refusals, open };
  if (same?.receipt.outcome === 'refused' && !hasNewAnswer(lineage)) {
    return { kind: 'unchanged', name: same.name, open };
  }
  return undefined;
}

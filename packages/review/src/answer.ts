import { join } from 'node:path';
import { type Options, ShipGateError, shipGateFix } from '@ship-gate/core';
import {
  type Answer,
  type Finding,
  openFindings,
  renderAnswer,
  renderFields,
  writeAtomically,
} from '@ship-gate/gate';
import { lastOnBranch } from './code/code-lineage.ts';
import { latest } from './round/lineage.ts';
import { appendToRequest } from './round/record.ts';
import { renderRequest } from './round/request-text.ts';
import { withSession } from './round/session.ts';
import { restoreCopy } from './store/copies.ts';

export interface Answered {
  finding: Finding;
  /** The request that now holds the answer. */
  file: string;
  /** The plan that the finding is about, if it is not about code. */
  plan: string | undefined;
  /** A later round that closed the finding. The answer then counts only for the refused content. */
  closedBy: string | undefined;
}

/** Records the author's reply to a finding, for the next round. Only a reviewer can close it. */
export async function answer(options: Options & Answer): Promise<Answered> {
  const { stance, text } = options;
  const id = options.finding.toUpperCase().replace(/^(?=\d)/, 'F');
  if (!text.trim()) {
    throw new ShipGateError(
      'bad-usage',
      stance === 'fixed' ? 'Say what was changed.' : 'A rejection needs a reason.',
    );
  }
  return withSession(options, async ({ repository, rounds, rules }) => {
    const isIt = (finding: Finding): boolean => finding.id === id;
    const number = Number(id.slice(1));
    // Another clone may have given out the same number, so this branch's last round comes first.
    const last = lastOnBranch({ rounds, rules, branch: await repository.currentBranch() });
    const [round] = latest(
      last ? [last, ...rounds] : rounds,
      rules,
      (receipt) => receipt.lastFinding >= number && openFindings(receipt.open()).some(isIt),
    );
    const receipt = round?.receipt.open();
    const finding = receipt && openFindings(receipt).find(isIt);
    if (!round || !receipt || !finding) {
      throw new ShipGateError('unknown-finding', `There is no finding ${id}.`, {
        fix: shipGateFix('log'),
      });
    }
    if (round.isCopy) await restoreCopy(repository, round.name);
    // An override has no request, and a crash can leave a receipt without one.
    if (!round.request) {
      const request = `${renderRequest(receipt)}\n${renderFields({ status: 'superseded' })}\n`;
      await writeAtomically(join(repository.root, round.file), request);
    }
    await appendToRequest(repository, round.file, renderAnswer({ finding: id, stance, text }));
    const later = rounds.slice(0, rounds.indexOf(round));
    const [closer] = latest(later, rules, (sealed) => sealed.open().earlier.some(isIt));
    return { finding, file: round.file, plan: receipt.plan, closedBy: closer?.name };
  });
}

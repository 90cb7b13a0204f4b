import { type Options, openRepository, ShipGateError, shipGateFix } from '@ship-gate/core';
import {
  type Answer,
  commitViews,
  type Finding,
  openFindings,
  type Receipt,
  renderAnswer,
} from '@ship-gate/gate/records';
import { latest, newestFirst, type Round } from './history/rounds.ts';
import { codeReader } from './report/code.ts';
import { readPosition } from './report/position.ts';
import { requestOf } from './round/request-text.ts';
import { readSession, type Session } from './round/session.ts';
import { learnProjectSecrets } from './secrets/project.ts';
import { maskChange } from './secrets/screen.ts';
import { withSubject } from './subject/subject.ts';

export interface Answered {
  finding: Finding;
  /** The request that now holds the answer. */
  file: string;
  /** The plan that the finding is about, if it is not about code. */
  plan: string | undefined;
  /** A later round that closed the finding. The answer then counts only for the refused content. */
  closedBy: string | undefined;
  /** The round that left the finding open. */
  receipt: Receipt;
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
  const repository = await openRepository(options);
  const [session, branch] = await Promise.all([
    readSession(repository),
    repository.currentBranch(),
  ]);
  const rounds = newestFirst([...session.rounds, ...session.plans.rounds]);
  const isIt = (finding: Finding): boolean => finding.id === id;
  // Another clone may have given out the same number, so this branch's last round comes first.
  const own = latest(
    session.rounds,
    (receipt) => receipt.branch === branch && receipt.kind !== 'reuse',
  );
  const [round] = latest(
    [...own, ...rounds],
    (receipt) =>
      receipt.lastFinding >= Number(id.slice(1)) &&
      receipt.kind !== 'reuse' &&
      openFindings(receipt.open()).some(isIt),
  );
  const receipt = round?.whole();
  const finding = receipt && openFindings(receipt).find(isIt);
  if (!round || !receipt || !finding) {
    throw new ShipGateError('unknown-finding', `There is no finding ${id}.`, {
      fix: shipGateFix('log'),
    });
  }
  const { name, file } = round;
  const store = receipt.plan ? session.plans.store : session.store;
  // An override has no request, and a teammate's receipt comes without one.
  if (!round.request && store.kept(name).request === undefined) {
    await store.write(name, { request: requestOf(receipt, `${store.folder}/${name}-result.md`) });
  }
  if (repository.hasGit) await learnSecrets(session, round, branch);
  await store.append(file, renderAnswer({ finding: id, stance, text: session.masks.prose(text) }));
  const [closer] = latest(
    rounds.slice(0, rounds.indexOf(round)),
    (sealed) => sealed.kind !== 'reuse' && sealed.open().earlier.some(isIt),
  );
  return { finding, file, plan: receipt.plan, closedBy: closer?.name, receipt };
}

/** Scans the round's code and the project's files of secrets, so that a password is masked if the answer quotes it. */
async function learnSecrets(session: Session, round: Round, branch?: string): Promise<void> {
  const { repository, masks } = session;
  // A round on a plan keeps no snapshot of the code.
  if (round.receipt.plan) {
    await withSubject(repository, { branch }, (subject) => maskChange(session, subject));
    return;
  }
  const { history } = await readPosition(session);
  const views = history.head ? await commitViews(repository, history.head) : { git: [], disk: [] };
  await learnProjectSecrets(repository, { views }, masks);
  await codeReader(session, history).learnSecrets(round);
}

import { displayPath, hasCode, ShipGateError } from '@ship-gate/core';
import { openFindings } from '@ship-gate/gate/records';
import { log, type ReviewOptions, reviewFor } from '@ship-gate/review';
import { blocked, byHandFix, resumeFix } from '../ends.ts';
import type { Event } from '../ledger/entry.ts';
import type { Workplace } from '../session.ts';
import { firstFew, nameFiles } from '../words.ts';
import { readDrift } from './drift.ts';

/** One real round of the ship gate, in a fresh thread of an agent that did not do the work. */
export async function inspect(place: Workplace): Promise<Event> {
  const { repository, run } = place;
  const { root: cwd } = repository;
  const fingerprint = run.proof?.content.fingerprint ?? '';
  const { worker, reviewer } = run.settings;
  const inspection = {
    worker: worker.agent === reviewer.agent ? undefined : worker.agent,
    provenFingerprint: fingerprint,
  };
  const result = await reviewFor(reviewOptions(place), inspection).catch((error) => {
    if (hasCode(error, 'content-moved')) return { kind: 'moved' } as const;
    throw error;
  });
  if ('during' in result && result.during === 'copy') {
    const files = nameFiles(result.changes.map(({ path }) => path));
    throw new ShipGateError(
      'could-not-review',
      `The reviewer changed its copy: ${files.join(', ')}`,
    );
  }
  if (result.kind === 'moved' || result.kind === 'proof-failed') return readDrift(place);
  if (result.kind === 'leaking') {
    const places = result.leaks.map(({ path, line }) =>
      path ? `${displayPath(path)}:${line}` : 'a commit message',
    );
    const message = `The work would publish a secret, in ${firstFew(places).join(', ')}.`;
    return blocked(run, 'secret', message, [byHandFix(false), resumeFix(run)]);
  }

  // Read the round from the records. If we crashed between a round and its ledger entry, this call
  // was answered with `already-approved` or `unchanged`, which lack the findings and the tokens.
  const round = (await log({ cwd })).findLast(({ name, receipt, isTrusted }) =>
    'name' in result
      ? name === result.name && !receipt?.plan
      : isTrusted && receipt?.fingerprint === fingerprint,
  );
  const receipt = round?.receipt;
  const isNew = round?.name !== run.inspection?.name;
  const approved =
    result.kind === 'already-approved' ||
    (result.kind === 'recorded' && receipt?.outcome === 'approved');
  if (!round || (result.kind === 'capped' && !isNew)) {
    return blocked(
      run,
      'review-capped',
      'The reviewer has refused too often in a row, so a person decides.',
      [byHandFix(true), resumeFix(run)],
    );
  }
  return {
    type: 'inspection',
    name: round.name,
    approved,
    open: receipt ? openFindings(receipt) : [],
    limitations: receipt?.limitations ?? [],
    tokens: isNew ? receipt?.tokens : undefined,
  };
}

export function reviewOptions({
  repository,
  run,
}: Pick<Workplace, 'repository' | 'run'>): ReviewOptions {
  const { root: cwd, signal, onProgress } = repository;
  const { goal, plan, worker, reviewer } = run.settings;
  const { agent, model, effort } = reviewer;
  return {
    cwd,
    signal,
    onProgress,
    reviewer: agent,
    model,
    effort,
    author: worker.agent,
    ...(plan?.approval
      ? { againstPlan: plan.path }
      : { focus: `The change is meant to achieve this:\n\n${goal}` }),
  };
}

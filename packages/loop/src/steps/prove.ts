import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256OfFile } from '@ship-gate/gate/files';
import { runChecks } from '@ship-gate/review';
import { type ContentReading, changedFiles, readContent } from '../content.ts';
import type { Check, Proof } from '../ledger/entry.ts';
import { editedPlan } from '../ledger/files.ts';
import type { Workplace } from '../session.ts';
import { checksOf } from '../settings.ts';
import { changedSinceProof, keepProven } from './drift.ts';

const CHANGES_NAMED = 200;

interface Attempt {
  checks: Check[];
  after: ContentReading;
  moved: string[];
}

/** Runs every check between two readings of the code and the watched results. */
export async function prove(place: Workplace): Promise<Proof> {
  const read = (): Promise<ContentReading> =>
    readContent(place.repository, place.run.settings.watch);
  const found = await read();
  const first = await attempt(place, found);
  let last = first;
  if (first.moved.length > 0) {
    // A formatter or a generator changes files once. What it leaves can still be proven.
    const settlePlan = await setPlanAside(place);
    last = await attempt(place, await read(), settlePlan);
  }
  const changed = changedSinceProof(place, found);
  await keepProven(place.files, last.after.snapshot);
  return {
    type: 'proof',
    content: last.after.content,
    found: last === first ? undefined : found.content,
    checks: last.checks,
    moved: last.moved,
    changed: changed.slice(0, CHANGES_NAMED),
    moreChanged: Math.max(0, changed.length - CHANGES_NAMED),
  };
}

async function attempt(
  { repository, config, run, share }: Workplace,
  before: ContentReading,
  afterChecks?: () => Promise<void>,
): Promise<Attempt> {
  const wanted = checksOf(run.settings, config.proof);
  const options = { onStart: share, pastFailures: true };
  const checks = await runChecks(repository, config, wanted, options).finally(afterChecks);
  const after = checks.length > 0 ? await readContent(repository, run.settings.watch) : before;
  return { checks, after, moved: changedFiles(before, after) };
}

/**
 * Puts back a plan that changed under the checks, and gives what settles it after their next run.
 * If they make the same change again, it is a formatter's, and is undone. If they make none, it was
 * somebody's edit, and returns.
 */
async function setPlanAside({
  repository,
  run,
  files,
}: Workplace): Promise<(() => Promise<void>) | undefined> {
  const { plan } = run.settings;
  if (!plan) return undefined;
  const file = join(repository.root, plan.path);
  const changed = await sha256OfFile(file);
  if (!changed || changed === plan.sha256) return undefined;
  const copy = editedPlan(files, changed);
  await copyFile(file, copy);
  await copyFile(files.plan, file);
  return async () => {
    const now = await sha256OfFile(file);
    if (now === changed) await copyFile(files.plan, file);
    else if (now === plan.sha256) await copyFile(copy, file);
  };
}

import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256OfFile } from '@ship-gate/gate/files';
import { changedFiles, readContent } from '../content.ts';
import type { Check, Proof } from '../ledger/entry.ts';
import { editedPlan } from '../ledger/files.ts';
import { shell, type Workplace } from '../session.ts';
import { keepProven } from './drift.ts';

/** Runs every check between two readings of the content. */
export async function prove(place: Workplace): Promise<Proof> {
  const first = await attempt(place);
  if (first.moved.length === 0) return first;
  // A formatter or a generator changes files once. What it leaves can still be proven.
  const second = await attempt(place, await setPlanAside(place));
  return { ...second, found: first.found };
}

async function attempt(place: Workplace, afterChecks?: () => Promise<void>): Promise<Proof> {
  const { repository, config, run } = place;
  const { criteria, proof, watch } = run.settings;
  const commands = [
    ...criteria.flatMap(({ id, check }) => (check ? [{ criterion: id, command: check }] : [])),
    ...[...new Set([proof, config.proof])].flatMap((command) => (command ? [{ command }] : [])),
  ];
  const before = await readContent(repository, watch);
  const checks: Check[] = [];
  try {
    for (const check of commands) {
      const result = await shell(place, check.command, { timeoutMs: config.review.proofTimeout });
      checks.push({ ...check, ...result });
    }
  } finally {
    await afterChecks?.();
  }
  const after = checks.length > 0 ? await readContent(repository, watch) : before;
  await keepProven(place, after);
  const moved = changedFiles(before, after);
  const found = moved.length > 0 ? before.content : undefined;
  return { type: 'proof', content: after.content, found, checks, moved };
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

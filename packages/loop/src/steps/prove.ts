import { diffSnapshots } from '@ship-gate/core';
import { changedResults, readContent } from '../content.ts';
import type { Check, Proof } from '../ledger/entry.ts';
import { shell, type Workplace } from '../session.ts';

/** Runs every check between two readings of the content. */
export async function prove(place: Workplace): Promise<Proof> {
  const first = await attempt(place);
  // A formatter or a generator changes files once. What it leaves can still be proven.
  return first.moved.length === 0 ? first : attempt(place);
}

async function attempt(place: Workplace): Promise<Proof> {
  const { repository, config, run } = place;
  const { criteria, proof, watch } = run.settings;
  const commands = [
    ...criteria.flatMap(({ id, check }) => (check ? [{ criterion: id, command: check }] : [])),
    ...[...new Set([proof, config.proof])].flatMap((command) => (command ? [{ command }] : [])),
  ];
  const before = await readContent(repository, watch);
  const checks: Check[] = [];
  for (const check of commands) {
    repository.onProgress?.({ message: `Running ${check.command}` });
    const result = await shell(place, check.command, { timeoutMs: config.review.proofTimeout });
    checks.push({ ...check, ...result });
  }
  const after = checks.length > 0 ? await readContent(repository, watch) : before;
  const moved = new Set([
    ...diffSnapshots(before.snapshot, after.snapshot).map(({ path }) => path),
    ...changedResults(before.content.results, after.content.results),
  ]);
  return { type: 'proof', content: after.content, checks, moved: [...moved] };
}

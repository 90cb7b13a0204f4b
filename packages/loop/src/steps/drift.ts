import { existsSync, readFileSync } from 'node:fs';
import { writeAtomically } from '@ship-gate/gate/files';
import { type ContentReading, changedFiles, readContent } from '../content.ts';
import type { Drift } from '../ledger/entry.ts';
import type { RunFiles } from '../ledger/files.ts';
import type { RunSession } from '../session.ts';

/** Keeps the list of files that a proof covered. It is too long for the ledger, and decides nothing. */
export function keepProven(
  files: RunFiles,
  { entries }: ContentReading['snapshot'],
): Promise<void> {
  return writeAtomically(files.snapshot, JSON.stringify({ entries }));
}

/** The content as it is now, and the files in which it differs from the last proof's. */
export async function readDrift(session: RunSession): Promise<Drift> {
  const now = await readContent(session.repository, session.run.settings.watch);
  return { type: 'drift', content: now.content, files: changedSinceProof(session, now) };
}

/** Before the first proof, the code that changed since the start. */
export function changedSinceProof({ run, files }: RunSession, now: ContentReading): string[] {
  const content = run.proof?.content ?? { ...now.content, fingerprint: run.start.fingerprint };
  const snapshot =
    content.fingerprint !== now.content.fingerprint && existsSync(files.snapshot)
      ? JSON.parse(readFileSync(files.snapshot, 'utf8'))
      : now.snapshot;
  return changedFiles({ content, snapshot }, now);
}

import { existsSync, readFileSync } from 'node:fs';
import { writeAtomically } from '@ship-gate/gate/files';
import { changedFiles, type Reading, readContent } from '../content.ts';
import type { Drift } from '../ledger/entry.ts';
import type { Session } from '../session.ts';

/** Keeps the list of files that a proof covered. It is too long for the ledger, and decides nothing. */
export function keepProven({ files }: Session, { snapshot }: Reading): Promise<void> {
  return writeAtomically(files.snapshot, JSON.stringify({ entries: snapshot.entries }));
}

/** The content as it is now, and the files in which it differs from the last proof's. */
export async function readDrift({ repository, run, files }: Session): Promise<Drift> {
  const now = await readContent(repository, run.settings.watch);
  const content = run.proof?.content ?? now.content;
  const snapshot =
    content.fingerprint !== now.content.fingerprint && existsSync(files.snapshot)
      ? JSON.parse(readFileSync(files.snapshot, 'utf8'))
      : now.snapshot;
  return { type: 'drift', content: now.content, files: changedFiles({ content, snapshot }, now) };
}

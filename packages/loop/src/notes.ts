// A note must not wait for the lock, which a worker can hold for hours. So it waits in a folder.
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson, readText, writeAtomically } from '@ship-gate/gate/files';
import * as v from 'valibot';
import type { RunFiles } from './ledger/files.ts';
import type { Run } from './run.ts';
import type { RunSession } from './session.ts';

const Queued = v.object({ id: v.string(), text: v.string(), at: v.number() });

export function queueNote({ notes }: RunFiles, text: string, at: number): Promise<void> {
  const id = randomUUID();
  return writeAtomically(join(notes, `${id}.json`), JSON.stringify({ id, text, at }));
}

/** The notes that are not on the ledger yet, oldest first. */
export function queuedNotes({ notes }: RunFiles, run?: Run): v.InferOutput<typeof Queued>[] {
  return (existsSync(notes) ? readdirSync(notes) : [])
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => parseJson(Queued, readText(join(notes, name)) ?? '') ?? [])
    .filter((queued) => !run?.notes.some(({ id }) => id === queued.id))
    .sort((a, b) => a.at - b.at);
}

/** Moves the queued notes to the ledger, unless a prompt that lacks them is still in doubt. */
export function takeNotes({ files, run, record }: RunSession): void {
  if (run.pending) return;
  for (const { id, text } of queuedNotes(files)) {
    // A crash may have come between the entry and the removal.
    if (!run.notes.some((note) => note.id === id)) record({ type: 'note', id, text });
    rmSync(join(files.notes, `${id}.json`));
  }
}

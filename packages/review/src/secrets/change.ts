import type { Repository } from '@ship-gate/core';
import { listEdits } from '../diff/edits.ts';
import { readEdits } from '../diff/read-edits.ts';
import type { Side } from '../subject/subject.ts';
import { type Leak, Leaks } from './leaks.ts';
import type { Masks } from './masks.ts';
import { isStore } from './stores.ts';

export interface Scanned {
  /** For each changed file that holds a secret, the bytes to put in the reviewer's copy. */
  masked: Map<string, Buffer>;
  leaks: Leak[];
}

/** Scans every file that differs from `base`, also one that the reviewer is only told of. */
export async function scanChange(
  repository: Repository,
  base: Side,
  subject: Side,
  { masks, isAllowed }: { masks: Masks; isAllowed: (path: string) => boolean },
): Promise<Scanned> {
  const masked = new Map<string, Buffer>();
  const leaks = new Leaks(isAllowed);
  // The base's own edits on disk do not matter here: the copy holds them all the same.
  const { git } = base.views;
  const edits = listEdits({ git, disk: git }, subject.views);
  for await (const batch of readEdits(repository, [base, subject], edits)) {
    for (const { edit, showing, isFiltered } of batch) {
      const { path, view } = edit;
      // Behind a filter, the copy holds what git stores.
      if (!showing || 'tooLarge' in showing || (view === 'disk' && isFiltered)) continue;
      if ('why' in showing) {
        // No mask fits a part of a key store such as signing.p12.
        if (showing.why === 'binary' && isStore(path)) masked.set(path, Buffer.alloc(0));
        continue;
      }
      const bytes = masks.file(showing.after, { path, isLocal: view === 'disk' });
      if (bytes === showing.after) masked.delete(path);
      else masked.set(path, bytes);
      if (view === 'git') leaks.add(path, edit.before ? [showing.before] : [], showing.after);
    }
  }
  return { masked, leaks: leaks.take() };
}

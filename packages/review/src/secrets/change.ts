import type { Repository } from '@ship-gate/core';
import { whyOf } from '../diff/classify.ts';
import { converts } from '../diff/diff.ts';
import { type Edit, listEdits } from '../diff/edits.ts';
import { readEdits } from '../diff/read-edits.ts';
import type { Side } from '../subject/subject.ts';
import { type Leak, Leaks, type ScanRules } from './leaks.ts';
import type { Masks } from './masks.ts';
import type { Origin } from './scanner.ts';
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
  rules: ScanRules,
): Promise<Scanned> {
  const { masks } = rules;
  const leaks = new Leaks(rules);
  // Bytes that differ only on disk go into the copy, so they are scanned even if the base had them too.
  const { git } = base.views;
  const edits = listEdits({ git, disk: git }, subject.views);
  const inCopy: Edit[] = [];
  let mayNeedMasks = false;
  for await (const batch of readEdits(repository, [base, subject], edits)) {
    for (const { edit, showing, isFiltered } of batch) {
      const { path, view } = edit;
      // Behind a filter, the copy holds what git stores.
      if (view === 'disk' && isFiltered) continue;
      if (converts(edit, whyOf(showing))) continue;
      inCopy.push(edit);
      const isText = showing && 'after' in showing;
      mayNeedMasks ||= !isText || masks.scan(showing.after, originOf(edit)).length > 0;
      if (!isText) continue;
      // Bytes that differ only on disk are compared with the change's own version, not the base's.
      masks.learn(showing.before, originOf(edit), view === 'git' ? 'user' : 'change');
      masks.learn(showing.after, originOf(edit), 'change');
      if (view === 'git') leaks.add(path, edit.before ? [showing.before] : [], showing.after);
    }
  }
  const suspects = mayNeedMasks || masks.hasLearned ? inCopy : [];
  return { masked: await maskFiles(repository, subject, suspects, masks), leaks: leaks.take() };
}

/** Reads each file as if it were new, since one of which only the mode changed has no diff. */
async function maskFiles(
  repository: Repository,
  subject: Side,
  edits: readonly Edit[],
  masks: Masks,
): Promise<Scanned['masked']> {
  const masked = new Map<string, Buffer>();
  const asNew = edits.map((edit) => ({ ...edit, before: undefined }));
  for await (const batch of readEdits(repository, [subject], asNew)) {
    for (const { edit, showing } of batch) {
      // A path can come twice: as git stores it, then as it is on disk. The copy gets the second.
      masked.delete(edit.path);
      if (!showing || 'tooLarge' in showing) continue;
      if ('why' in showing) {
        // A binary key store such as signing.p12 cannot be masked in part, so it is emptied.
        if (showing.why === 'binary' && isStore(edit.path)) masked.set(edit.path, Buffer.alloc(0));
        continue;
      }
      const bytes = masks.file(showing.after, originOf(edit));
      if (bytes !== showing.after) masked.set(edit.path, bytes);
    }
  }
  return masked;
}

function originOf({ path, view }: Edit): Origin {
  return { path, isLocal: view === 'disk' };
}

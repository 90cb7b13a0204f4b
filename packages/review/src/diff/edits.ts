import { diffSnapshots, type Entry } from '@ship-gate/core';
import type { Views } from '@ship-gate/gate/records';
import { isCode } from './kinds.ts';

/** One path that a reviewer has to hear about. */
export interface Edit {
  path: string;
  /**
   * `git`: from the base to the snapshot, as git stores them.
   * `disk`: from what git stores to what is on disk, which is what a deploy ships.
   */
  view: 'git' | 'disk';
  before: Entry | undefined;
  after: Entry | undefined;
  /** The deleted file whose bytes and mode this new one has. */
  movedFrom?: string;
}

/** Every difference between two contents, in either view. */
export function listEdits(base: Views, content: Views): Edit[] {
  const hiddenBefore = new Map(
    compare(base.git, base.disk, 'disk').map((edit) => [edit.path, edit]),
  );
  const hidden = compare(content.git, content.disk, 'disk').filter((edit) => {
    const earlier = hiddenBefore.get(edit.path);
    hiddenBefore.delete(edit.path);
    return !earlier || describe(earlier) !== describe(edit);
  });
  const changed = compare(base.git, content.git, 'git');
  // A file that differed on disk in the base, and no longer does, changes what is deployed too.
  const paths = new Set(changed.map(({ path }) => path));
  const undone = [...hiddenBefore.values()]
    .filter(({ path }) => !paths.has(path))
    .map((edit) => ({ ...edit, after: edit.before }));
  return [...changed, ...hidden, ...undone];
}

export function compare(
  before: readonly Entry[],
  after: readonly Entry[],
  view: Edit['view'],
): Edit[] {
  if (before === after) return [];
  const paths = new Set(
    diffSnapshots({ entries: before }, { entries: after }).map(({ path }) => path),
  );
  const [from, to] = [before, after].map(
    (entries) =>
      new Map(entries.filter(({ path }) => paths.has(path)).map((entry) => [entry.path, entry])),
  );
  return [...paths].map((path) => ({ path, view, before: from?.get(path), after: to?.get(path) }));
}

/** Equal for two edits that take the same file from the same ids to the same ids. */
function describe({ path, before, after }: Edit): string {
  return [path, before?.mode, before?.id, after?.mode, after?.id, after?.fingerprint].join('\0');
}

/**
 * Joins a deleted file to a new one with its bytes. A file that no reviewer has read is shown as
 * new: one that `wasSpared`, such as a bundle, or `logo.png` renamed to `run.js`.
 */
export function withMoves(edits: Edit[], wasSpared: (path: string) => boolean): Edit[] {
  const key = ({ path, mode, id }: Entry): string => `${mode} ${id} ${isCode(path)}`;
  const deleted = new Map<string, Edit>();
  for (const edit of edits) {
    const { path, view, before, after } = edit;
    if (view === 'git' && before && !after && !wasSpared(path)) deleted.set(key(before), edit);
  }
  const sources = new Set<Edit>();
  const moved = edits.map((edit) => {
    const source =
      edit.view === 'git' && edit.after && !edit.before && deleted.get(key(edit.after));
    if (!source) return edit;
    sources.add(source);
    return { ...edit, movedFrom: source.path };
  });
  return moved.filter((edit) => !sources.has(edit));
}

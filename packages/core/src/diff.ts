import type { Entry, Snapshot } from './entry.ts';
import { encodePath } from './path.ts';

/** How one path differs between two snapshots. */
export interface Change {
  path: string;
  /** Where both bytes and mode changed, the kind is `modified`. */
  kind:
    | 'added'
    | 'deleted'
    | 'modified'
    | 'executable'
    | 'not-executable'
    | 'type-changed'
    | 'submodule';
}

/** A snapshot, or only entries, such as those of a tree. */
type Comparable = Pick<Snapshot, 'entries'> & Partial<Snapshot>;

/**
 * The paths that differ from `before` to `after`, in git's path order. Between two snapshots, a
 * file that a sparse checkout leaves out of only one is added or deleted.
 */
export function diffSnapshots(before: Comparable, after: Comparable): Change[] {
  const kindOfChange = before.fingerprint && after.fingerprint ? changeOnDisk : changeOfContent;
  const [older, newer] = withoutTwins(before.entries, after.entries, kindOfChange);
  const remaining = new Map(older.map((entry) => [entry.path, entry]));
  const changes: Change[] = [];
  for (const entry of newer) {
    const earlier = remaining.get(entry.path);
    remaining.delete(entry.path);
    const kind = earlier ? kindOfChange(earlier, entry) : 'added';
    if (kind) changes.push({ path: entry.path, kind });
  }
  for (const path of remaining.keys()) changes.push({ path, kind: 'deleted' });
  return changes.sort((a, b) => (encodePath(a.path) < encodePath(b.path) ? -1 : 1));
}

// Nearly all entries are the same and in the same order, and a map of them all is slow to build.
function withoutTwins(
  before: readonly Entry[],
  after: readonly Entry[],
  kindOfChange: typeof changeOfContent,
): [Entry[], Entry[]] {
  const older: Entry[] = [];
  const newer: Entry[] = [];
  let next = 0;
  for (const entry of after) {
    let earlier = before[next];
    for (; earlier && earlier.path < entry.path; earlier = before[++next]) older.push(earlier);
    if (earlier?.path === entry.path && !kindOfChange(earlier, entry)) next++;
    else newer.push(entry);
  }
  return [older.concat(before.slice(next)), newer];
}

function changeOnDisk(before: Entry, after: Entry): Change['kind'] | undefined {
  if (before.isSparse === after.isSparse) return changeOfContent(before, after);
  return changeOfContent(before, after) ?? (after.isSparse ? 'deleted' : 'added');
}

function changeOfContent(before: Entry, after: Entry): Change['kind'] | undefined {
  if (before.mode.slice(0, 2) !== after.mode.slice(0, 2)) return 'type-changed';
  if (before.id !== after.id || before.fingerprint !== after.fingerprint) {
    return after.mode === '160000' ? 'submodule' : 'modified';
  }
  if (before.mode === after.mode) return undefined;
  return after.mode === '100755' ? 'executable' : 'not-executable';
}

import type { Entry } from './entry.ts';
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

/** The paths that differ from `before` to `after`, in git's path order. */
export function diffSnapshots(
  before: { entries: readonly Entry[] },
  after: { entries: readonly Entry[] },
): Change[] {
  const remaining = new Map(before.entries.map((entry) => [entry.path, entry]));
  const changes: Change[] = [];
  for (const entry of after.entries) {
    const earlier = remaining.get(entry.path);
    remaining.delete(entry.path);
    const kind = earlier ? kindOfChange(earlier, entry) : 'added';
    if (kind) changes.push({ path: entry.path, kind });
  }
  for (const path of remaining.keys()) changes.push({ path, kind: 'deleted' });
  return changes.sort((a, b) => (encodePath(a.path) < encodePath(b.path) ? -1 : 1));
}

function kindOfChange(before: Entry, after: Entry): Change['kind'] | undefined {
  if (before.mode.slice(0, 2) !== after.mode.slice(0, 2)) return 'type-changed';
  if (before.id !== after.id || before.fingerprint !== after.fingerprint) {
    return after.mode === '160000' ? 'submodule' : 'modified';
  }
  if (before.mode === after.mode) return undefined;
  return after.mode === '100755' ? 'executable' : 'not-executable';
}

import { diffSnapshots } from '../diff.ts';
import type { Entry } from '../entry.ts';
import { ShipGateError } from '../error.ts';
import { literalPaths, makeFix } from '../fix.ts';
import { decodePath, displayPath } from '../path.ts';
import type { Repository } from '../repository.ts';

const PATHS_NAMED = 3;
const COMMIT = ['commit', '--allow-empty', '--message', 'Work in progress'];

export function noCommit(submodule: Repository): ShipGateError {
  return dirty(submodule, 'there is no commit yet. Make one there.', []);
}

/** Throws if the entries differ by more than what git converts at checkout, or is told to skip. */
export async function refuseChanges(
  submodule: Repository,
  committed: readonly Entry[],
  current: readonly Entry[],
): Promise<void> {
  const changes = diffSnapshots({ entries: committed }, { entries: current });
  const pointers = new Set(committed.map(({ path, id }) => `${id} ${path}`));
  const moved = current.filter(
    ({ path, mode, id }) => mode === '160000' && !pointers.has(`${id} ${path}`),
  );
  const added = changes.filter(({ kind }) => kind === 'added');
  const deleted = changes.filter(({ kind }) => kind === 'deleted');
  const certain = [...added, ...deleted, ...moved];
  // Bytes and modes may differ because git converted them. Only git can tell.
  const canDoWithoutGit = certain.length > 0 && !submodule.hasGit;
  const modified = new Set(
    canDoWithoutGit ? [] : (await submodule.reader.listModified()).map(decodePath),
  );
  const changed = certain.length > 0 ? certain : changes.filter(({ path }) => modified.has(path));
  if (changed.length === 0) return;

  // `git add` passes over what an index flag hides, and new files outside a sparse checkout.
  const hidden = deleted.map(({ path }) => path).filter((path) => !modified.has(path));
  const places = moved.flatMap(({ id, path }) => ['--cacheinfo', `160000,${id},${path}`]);
  const named = changes
    .filter(({ path, kind }) => kind === 'added' || modified.has(path))
    .map(({ path }) => path);
  const isSparse = added.length > 0 && (await submodule.reader.isSparseCheckout());
  throw dirty(submodule, `${describe(changed)}. Commit them there, or undo them.`, [
    ...(hidden.length > 0 ? [['update-index', '--force-remove', '--', ...hidden]] : []),
    ...(named.length > 0
      ? [['add', ...(isSparse ? ['--sparse'] : []), ...literalPaths(named)]]
      : []),
    ...(moved.length > 0 ? [['update-index', '--add', ...places]] : []),
  ]);
}

function describe(changed: readonly { path: string }[]): string {
  const paths = [...new Set(changed.map(({ path }) => path))];
  const named = paths.slice(0, PATHS_NAMED).map(displayPath).join(', ');
  const more = paths.length > PATHS_NAMED ? ` and ${paths.length - PATHS_NAMED} more` : '';
  return `changes to ${named}${more} are not committed`;
}

/** No review has seen these files, so a person reads their names before they are committed. */
function dirty({ root }: Repository, message: string, staging: string[][]): ShipGateError {
  const steps = [...staging, COMMIT].map((args) => ['git', ...args]);
  const fix = makeFix(steps, { folder: root, needsPerson: true });
  return new ShipGateError('dirty-submodule', message, { fix });
}

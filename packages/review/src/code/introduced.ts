// Branch names and commit ids change as work is merged, squashed and rebased. The file versions
// that a change brought in do not, so a receipt lists some.
import { git, type Repository } from '@ship-gate/core';
import type { Receipt } from '@ship-gate/gate';
import type { Diff } from '../diff/diff.ts';
import type { Lineage, Round } from '../round/lineage.ts';
import type { Situation } from './situation.ts';

const PATHS_TRIED = 100;
const OWN_KEPT = 10;
const ALL_KEPT = 20;

/** The versions by which this change is known later, and those of unapproved rounds before it. */
export async function introducedBy(
  { repository, content, mergeBase }: Situation,
  diff: Diff,
  { follows }: Lineage,
): Promise<Receipt['introduced']> {
  const shown = diff.sections.filter(({ view }) => view === 'git').slice(0, PATHS_TRIED);
  const paths = new Set(shown.map(({ path }) => path));
  // A version that the default branch has is on every branch.
  const common = mergeBase ? await idsFrom(repository, ['ls-tree', mergeBase], [...paths]) : [];
  const own = content.views.git
    .filter(({ path, id }) => paths.has(path) && !common.includes(id))
    .slice(0, OWN_KEPT)
    .map(({ path, id }) => ({ path, id }));
  const inherited = follows.flatMap(({ receipt }) =>
    receipt.outcome === 'approved' ? [] : (receipt.open().introduced ?? []),
  );
  return [...own, ...inherited].slice(0, ALL_KEPT);
}

/** Whether a version that the round's change brought in is here now, or in a commit behind us. */
export async function holds(
  { repository, content, head }: Situation,
  { receipt }: Round,
): Promise<boolean> {
  const { introduced = [], mergeBase } = receipt.open();
  const pathOf = new Map(introduced.map(({ path, id }) => [id, path]));
  if (content.views.git.some(({ path, id }) => pathOf.get(id) === path)) return true;
  if (!head) return false;
  const log = ['log', '--format=', '--raw', '--no-abbrev', '--full-history', '--no-follow'];
  const range = ['--ignore-missing', head, ...(mergeBase ? [`^${mergeBase}`] : [])];
  const ids = await idsFrom(repository, [...log, ...range], [...pathOf.values()]);
  return ids.some((id) => pathOf.has(id));
}

/** The object ids that a git command lists for `paths`. */
async function idsFrom(repository: Repository, args: string[], paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const output = await git(repository, ['--literal-pathspecs', ...args, '--', ...paths]);
  return output.toString().match(/\b[0-9a-f]{40,64}\b/g) ?? [];
}

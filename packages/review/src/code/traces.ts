// Branch names and commit ids change as work is merged, squashed and rebased. What the work left
// in its files does not, so a receipt lists some of that.
import { type Entry, git, pathFromBytes } from '@ship-gate/core';
import type { Trace } from '@ship-gate/gate';
import type { Section } from '../diff/diff.ts';
import type { Lineage } from '../round/lineage.ts';
import type { Change } from './base.ts';
import { type Pairs, readPairs, samplePairs } from './line-pairs.ts';
import type { Situation } from './situation.ts';

const PATHS_TRIED = 100;
const OWN_KEPT = 10;
const ALL_KEPT = 20;

/** A changed file. It is undefined wherever it does not exist. */
interface Changed extends Pick<Section, 'path' | 'hunks'> {
  now: Entry | undefined;
  /** In the base and on the default branch. Only what differs from both is this change's own. */
  before: (Entry | undefined)[];
}

/** The traces of a change. The files that `findings` name come first, and keep their earlier ones. */
export async function tracesOf(
  situation: Situation,
  { side, diff }: Pick<Change, 'side' | 'diff'>,
  { follows }: Lineage,
  findings: readonly { path: string }[],
): Promise<Trace[]> {
  const isNamed = ({ path }: { path: string }): boolean => findings.some((it) => it.path === path);
  const sections = diff.sections
    .filter(({ view }) => view === 'git')
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)))
    .slice(0, PATHS_TRIED);
  const files = (await withVersions(situation, side.views.git, sections))
    .filter((file) => isOwn(file, 'id') || isOwn(file, 'mode'))
    .slice(0, OWN_KEPT);
  const texts = files.flatMap(({ hunks, now, before }) => (hunks && now ? [now, ...before] : []));
  const ids = texts.flatMap((entry) => entry?.id ?? []);
  const pairs = await readPairs(situation, ids, side.objects);
  // Approved work may go its own way, as the branch below this one does.
  const earlier = follows
    .filter(({ receipt }) => receipt.outcome !== 'approved')
    .flatMap(({ receipt }) => receipt.open().traces?.filter(isNamed) ?? []);
  return [...files.map((file) => traceOf(file, pairs)), ...earlier].slice(0, ALL_KEPT);
}

/** Those of `paths` that are files in `commit`. */
export async function entriesAt(
  { repository }: Situation,
  commit: string,
  paths: string[],
): Promise<Entry[]> {
  if (paths.length === 0) return [];
  const args = ['--literal-pathspecs', 'ls-tree', '-z', commit, '--', ...paths];
  const listing = pathFromBytes(await git(repository, args));
  return Array.from(
    listing.matchAll(/(?<=^|\0)(\d+) (?:blob|commit) (\w+)\t([^\0]+)/g),
    ([, mode, id, path]) => ({ path, mode, id }) as Entry,
  );
}

async function withVersions(
  situation: Situation,
  base: readonly Entry[],
  sections: readonly Section[],
): Promise<Changed[]> {
  const { content, mergeBase } = situation;
  const paths = new Set(sections.map(({ path }) => path));
  const common = mergeBase ? [await entriesAt(situation, mergeBase, [...paths])] : [];
  const views = [content.views.git, base, ...common].map((entries) =>
    entries.filter(({ path }) => paths.has(path)),
  );
  return sections.map(({ path, hunks }) => {
    const [now, ...before] = views.map((entries) => entries.find((it) => it.path === path));
    return { path, hunks, now, before };
  });
}

function isOwn({ now, before }: Changed, field: 'id' | 'mode'): boolean {
  return before.every((entry) => entry?.[field] !== now?.[field]);
}

function traceOf(file: Changed, known: Pairs): Trace {
  const { path, hunks, now, before } = file;
  if (!now) return { path };
  const made = [...(known.get(now.id) ?? [])].filter((pair) =>
    before.every((entry) => !entry || known.get(entry.id)?.has(pair) === false),
  );
  const pairs = samplePairs(made, hunks);
  if (pairs.length > 0) return { path, id: now.id, pairs };
  const own = (field: 'id' | 'mode') => (isOwn(file, field) ? now[field] : undefined);
  return { path, id: own('id'), mode: own('mode') };
}

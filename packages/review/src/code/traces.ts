// Branch names and commit ids change as work is merged, squashed and rebased. What the work left
// in its files does not, so a receipt lists some of that.
import type { Entry } from '@ship-gate/core';
import { findInCommit, type Trace } from '@ship-gate/gate';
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
  const files = await ownFiles(situation, side.views.git, sections);
  const texts = files.flatMap(({ hunks, now, before }) => (hunks && now ? [now, ...before] : []));
  const ids = texts.flatMap((entry) => entry?.id ?? []);
  const pairs = await readPairs(situation, ids, side.objects);
  // Approved work may go its own way, as the branch below this one does.
  const earlier = follows
    .filter(({ receipt }) => receipt.outcome !== 'approved')
    .flatMap(({ receipt }) => receipt.open().traces?.filter(isNamed) ?? []);
  return [...files.map((file) => traceOf(file, pairs)), ...earlier].slice(0, ALL_KEPT);
}

/** The first few files of `sections` in which the change did something of its own. */
async function ownFiles(
  { repository, content, mergeBase }: Situation,
  base: readonly Entry[],
  sections: readonly Section[],
): Promise<Changed[]> {
  const paths = new Set(sections.map(({ path }) => path));
  const views = [content.views.git, base].map((all) => all.filter(({ path }) => paths.has(path)));
  const files: Changed[] = [];
  for (const { path, hunks } of sections) {
    const [now, ...before] = views.map((entries) => entries.find((it) => it.path === path));
    if (mergeBase) before.push(await findInCommit(repository, mergeBase, path));
    const file = { path, hunks, now, before };
    if (isOwn(file, 'id') || isOwn(file, 'mode')) files.push(file);
    if (files.length === OWN_KEPT) break;
  }
  return files;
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
